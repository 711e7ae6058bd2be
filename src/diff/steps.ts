// Puts each hop that a trail can hold to the rule that restoring uses.
import { own } from '../../templates/runtime/rules/json.js';
import {
  type Change,
  type Outline,
  removed,
  startChange,
  stepChange,
} from '../../templates/runtime/session/changes.js';
import { branchFingerprints, stepFingerprint } from '../emit/fingerprints.js';
import { type Block, END, type Project, type Skill } from '../ir/index.js';

function outlineOf({ start, steps }: Block): Outline {
  const all = [...steps.values()];
  const branching = all.filter(({ next }) => next.some(({ condition }) => condition));
  return {
    fingerprints: Object.fromEntries(all.map((step) => [step.id, stepFingerprint(step)])),
    branches: Object.fromEntries(branching.map((step) => [step.id, Object.fromEntries(branchFingerprints(step))])),
    after: (step) => (step === null ? start : (steps.get(step)?.next[0]?.target ?? END)),
  };
}

/** `from` is `null` for the start of the block. */
export type Hop = (from: string | null, to: string) => Change | undefined;

/** What `next` has changed about each hop of an old block. */
export function hopsOf(skill: Skill, block: Block, next: Project): Hop {
  const skillNow = next.skills.get(skill.id);
  const blockNow = skillNow?.blocks.get(block.id);
  if (!skillNow || !blockNow) {
    const gone = removed(skill.id, skillNow && block.id);
    return () => gone;
  }
  const moved = skill.start === block.id ? startChange(skill.id, block.id, skillNow.start) : undefined;
  if (moved) return () => moved;

  const [{ fingerprints, branches }, now] = [outlineOf(block), outlineOf(blockNow)];
  return (from, to) => {
    const branch = from === null ? undefined : own(own(branches, from), to);
    return stepChange(skill.id, block.id, now, from, [to, own(fingerprints, to) ?? '', branch ?? '']);
  };
}
