// The stored format. Every later release must open it, so each field is spelled out here and none is borrowed from the
// session's own state. To change one, raise the version and go on reading the old one.
import { rulesOf } from '../rules/calls.js';
import { copy, type JsonMap, own } from '../rules/json.js';
import type { Call } from '../rules/scene.js';
import { behindOf, type Passed } from './behind.js';
import { originsOf } from './origins.js';
import { type Frame, type Run, type Task, topRun } from './state.js';
import { planAt, type Standing, skillOf } from './turn.js';

export const VERSION = 1;

/** A step or `END`, its fingerprint, and that of the branch that led to it, if one did. */
export type SavedStep = readonly [id: string, fingerprint: string, branch: string];

/** The way that a conversation took through a block. */
export interface SavedPath {
  readonly skill: string;
  readonly block: string;
  /** It was the block that its skill starts in. */
  readonly entry: boolean;
  readonly steps: readonly SavedStep[];
}

export interface SavedCall {
  readonly tool: string;
  readonly args: JsonMap;
  readonly by: 'model' | 'app' | 'step';
  readonly key: string;
  /** The response that asked for the yes, or `null` if the model did. */
  readonly question: string | null;
}

/** A block that has ended. `via` is the `call` step that it came back to, or `null` if it linked. */
export type SavedPassed = SavedPath & { readonly via: string | null };

/** A running block. The last of its `steps` waits. */
export interface SavedFrame extends Omit<SavedPath, 'skill'> {
  readonly waiting: 'instructions' | 'collect' | 'listen' | 'blocked' | 'confirm' | 'failed' | 'declined' | 'call';
  readonly pending: SavedCall | null;
  readonly heard: boolean;
  readonly unknown: boolean;
  readonly behind: readonly SavedPassed[];
}

export interface SavedStart {
  readonly block: string | null;
  readonly sets: readonly { readonly values: JsonMap; readonly by: 'model' | 'app' }[];
  /** It waits for its precondition. If not, it is to start again after a conflict. */
  readonly resolving: boolean;
  readonly behind: readonly SavedPassed[];
}

export interface SavedRun {
  readonly skill: string;
  /** The block that the skill starts in, or `null` if it is hybrid. */
  readonly entry: string | null;
  /** It has no precondition, or one that holds. */
  readonly satisfied: boolean;
  /** It has no `requires`, or one that holds. */
  readonly allowed: boolean;
  readonly start: SavedStart | null;
  readonly frames: readonly SavedFrame[];
  readonly entered: readonly string[];
  readonly holding: readonly string[];
  readonly heldAtReset: boolean;
}

export interface SavedTask {
  readonly lifecycle: string | null;
  readonly runs: readonly SavedRun[];
}

/** A conversation as plain JSON. It holds `pii` values unmasked. */
export interface Snapshot {
  readonly version: number;
  readonly id: string;
  readonly phase: 'new' | 'open' | 'ended';
  readonly memory: { readonly [scope: string]: JsonMap };
  /** The `llm_settable` entries that have been given a value. */
  readonly settable: readonly string[];
  /** The entries that can have got their value without a question: from the model, or as the initial one. */
  readonly unasked: readonly string[];
  readonly returned: { readonly [tool: string]: number };
  readonly unsettled: { readonly [call: string]: string };
  readonly pending: SavedCall | null;
  readonly heard: boolean;
  readonly active: SavedTask | null;
  readonly paused: readonly SavedTask[];
  /** The events of what restoring changed, until a command has returned them. */
  readonly notices: readonly JsonMap[];
}

function savePath(standing: Standing, run: Pick<Run, 'skill'>, block: string, path: readonly string[]) {
  const { skill, fingerprints, branches } = planAt(standing, run as Run, { block });
  const steps = path.map(
    (id, at): SavedStep => [
      id,
      own(fingerprints, id) ?? '',
      (at > 0 && own(own(branches, path[at - 1] as string), id)) || '',
    ],
  );
  return { entry: skill.start === block, steps };
}

function saveBehind(standing: Standing, behind: readonly Passed[] = []): SavedPassed[] {
  return behind.map(({ skill, block, steps, via }) => ({
    skill,
    block,
    via,
    ...savePath(standing, { skill }, block, steps),
  }));
}

function saveCall(standing: Standing, run: Run | undefined, call: Call | null): SavedCall | null {
  if (!run || !call) return null;
  const { tool, args, by, key } = call;
  const question = rulesOf(skillOf(standing, run), tool).confirm?.ask ?? null;
  return { tool, args: copy(args), by, key, question } as SavedCall;
}

function saveFrame(standing: Standing, run: Run, frame: Frame): SavedFrame {
  const { block, trail, step, waiting, heard, unknown } = frame;
  const pending = saveCall(standing, run, frame.pending);
  const { entry, steps } = savePath(standing, run, block, [...trail, step as string]);
  const behind = saveBehind(standing, behindOf(frame));
  return { block, entry, steps, waiting, pending, heard, unknown, behind } as SavedFrame;
}

function saveRun(standing: Standing, run: Run): SavedRun {
  const { start: entry = null, precondition, requires } = skillOf(standing, run);
  const { skill, start, frames, entered, holding, heldAtReset } = run;
  return {
    skill,
    entry,
    satisfied: precondition?.satisfied(standing.state.memory) ?? true,
    allowed: requires?.(standing.state.memory) ?? true,
    start: start && {
      block: start.block,
      sets: copy(start.sets),
      resolving: start.resolving,
      behind: saveBehind(standing, start.behind),
    },
    frames: frames.map((frame) => saveFrame(standing, run, frame)),
    entered: [...entered],
    holding: [...holding],
    heldAtReset,
  };
}

export function takeSnapshot(standing: Standing, notices: readonly object[] = []): Snapshot {
  const { id, phase, memory, returned, unsettled, pending, heard, active, paused } = standing.state;
  const save = ({ lifecycle, runs }: Task): SavedTask => ({
    lifecycle,
    runs: runs.map((run) => saveRun(standing, run)),
  });
  return {
    version: VERSION,
    id,
    phase,
    memory: copy(memory),
    ...originsOf(standing),
    returned: { ...returned },
    unsettled: { ...unsettled },
    pending: saveCall(standing, topRun(standing.state), pending),
    heard,
    active: active && save(active),
    paused: paused.map(save),
    notices: notices.map(copy) as JsonMap[],
  };
}
