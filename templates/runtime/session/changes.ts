// Whether the way behind a conversation is still there. Restoring and `skillc diff` both decide by this file.
import type { BlockMeta } from '../machine/plan.js';
import { own } from '../rules/json.js';
import type { SavedStep } from './snapshot.js';

export interface Change {
  readonly reason:
    | 'skill_removed'
    | 'block_removed'
    | 'start_changed'
    | 'precondition_unmet'
    | 'requires_unmet'
    | 'step_added'
    | 'step_removed'
    | 'step_changed'
    | 'branch_changed'
    | 'memory_misfit';
  /** Where the change is, which can be behind the waiting step or in a block that has ended. `null` for none. */
  readonly skill: string | null;
  readonly block: string | null;
  readonly step: string | null;
  /** `<scope>.<entry>`, for a value in memory. */
  readonly entry?: string;
  readonly message: string;
}

/** A block as it is now. */
export interface Outline extends BlockMeta {
  /** The first step, or where a step without branches leads. */
  readonly after: (step: string | null) => string;
}

function change(reason: Change['reason'], message: string, skill: string, block?: string, step?: string): Change {
  return { reason, skill, block: block ?? null, step: step ?? null, message };
}

export function removed(skill: string, block?: string): Change {
  if (block === undefined) return change('skill_removed', `The skill \`${skill}\` is gone.`, skill);
  return change('block_removed', `The block \`${skill}/${block}\` is gone.`, skill, block);
}

/** For a skill that began in the block `was`, or in its prose. One that gains prose skips nothing by it. */
export function startChange(skill: string, was: string | null, now: string | undefined): Change | undefined {
  if (now === undefined || now === was) return undefined;
  return change('start_changed', `\`${skill}\` now starts in its block \`${now}\`.`, skill, now);
}

export function unmet(skill: string, what: 'precondition' | 'requires'): Change {
  return change(`${what}_unmet`, `\`${skill}\` has a new \`${what}\`, which is unmet.`, skill);
}

export function misfit(scope: string, entry: string): Change {
  const message = `The value of \`${entry}\` no longer fits its type.`;
  return {
    reason: 'memory_misfit',
    skill: scope === 'project' ? null : scope,
    block: null,
    step: null,
    entry,
    message,
  };
}

/** What keeps the block from leading to this step as it did. `from` is `null` or a step that is known to be the same. */
export function stepChange(
  skill: string,
  block: string,
  { fingerprints, branches, after }: Outline,
  from: string | null,
  [step, fingerprint, branch]: SavedStep,
): Change | undefined {
  const at = (reason: Change['reason'], id: string, what: string): Change =>
    change(reason, `In \`${skill}/${block}\`, the step \`${id}\` ${what}.`, skill, block, id);
  const now = step === 'END' ? fingerprint : own(fingerprints, step);
  if (now === undefined) return at('step_removed', step, 'is gone');

  const ways = from === null ? undefined : own(branches, from);
  const next = ways ? step : after(from);
  if ((ways ? own(ways, step) : '') !== branch || (next === 'END' && step !== next)) {
    return at('branch_changed', from ?? step, `no longer leads to \`${step}\` as it did`);
  }
  if (next !== step) return at('step_added', next, `now comes where \`${step}\` did`);
  return now === fingerprint ? undefined : at('step_changed', step, 'has changed in more than its wording');
}
