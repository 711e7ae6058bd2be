import type { Argument, Step } from './block.js';
import type { Expression } from './condition.js';
import { memoized } from './memo.js';
import type { Entry, EntryUse } from './memory.js';
import type { Skill } from './project.js';
import type { Passage } from './text.js';

export function keyOf(entry: Entry): string {
  return `${entry.scope}.${entry.name}`;
}

export const stepsOf = memoized((skill: Skill): readonly Step[] =>
  [...skill.blocks.values()].flatMap((block) => [...block.steps.values()]),
);

/** All text that the skill can show to the model. */
export function passagesOf(skill: Skill): Passage[] {
  return [
    ...skill.prose,
    ...[...skill.blocks.values()].flatMap((block) => block.description ?? []),
    ...stepsOf(skill).flatMap((step) => (step.kind === 'instructions' ? step.instructions : [])),
  ];
}

/** The entry that a step collects, or those that its `complete_when` reads. */
export function awaitedBy(step: Step): readonly Entry[] {
  if (step.kind === 'collect') return [step.entry];
  return (step.kind === 'instructions' && step.completeWhen?.reads) || [];
}

export function usesIn(argument: Argument): EntryUse[] {
  switch (argument.kind) {
    case 'entry':
      return [argument];
    case 'list':
      return argument.items.flatMap(usesIn);
    case 'map':
      return argument.fields.flatMap((field) => usesIn(field.value));
    case 'literal':
      return [];
  }
}

/** The entries that the model may give a value only while a step waits for them. */
export const askOnlyEntries = memoized(
  (skill: Skill): ReadonlySet<Entry> =>
    new Set(stepsOf(skill).flatMap((step) => awaitedBy(step).filter((entry) => makesAskOnly(step, entry)))),
);

function makesAskOnly(step: Step, entry: Entry): boolean {
  if (step.kind === 'collect') return step.askBeforeFilling || entry.type === 'bool';
  if (step.kind !== 'instructions' || !step.completeWhen) return false;
  return entry.inferred || (entry.type === 'bool' && isYes(step.completeWhen.expression));
}

/** `x` or `x == True`. */
function isYes(expression: Expression): boolean {
  if (expression.kind !== 'compare') return expression.kind === 'entry';
  const sides = [expression.left, expression.right];
  return (
    expression.operator === '==' &&
    sides.some((side) => side.kind === 'entry') &&
    sides.some((side) => side.kind === 'literal' && side.value === true)
  );
}

/** Whether the step waits for an entry that only a tool may be able to write. */
export function mayNeedTool(step: Step): boolean {
  return step.kind === 'instructions' && awaitedBy(step).some((entry) => entry.inferred || !entry.settable);
}

/** The tools that the model may call on the word of this text, once their steps are behind. */
export function toolsAdmittedBy(passage: Passage, skill: Skill): string[] {
  const gated = passage.bareTools.filter(({ name }) => skill.tools.get(name)?.requires);
  return [...new Set([...passage.tools, ...gated].map(({ name }) => name))];
}

/**
 * The blocks that the model may pick unprompted: with `activate` in a fully controlled skill, and with `enter` from
 * the prose of a hybrid one.
 */
export function openBlocks(skill: Skill): string[] {
  const taken = new Set<string>();
  for (const block of skill.blocks.values()) {
    for (const step of block.steps.values()) {
      const hands = (step.kind === 'call' || step.kind === 'link') && step.to === 'block';
      if (hands && step.target.name !== block.id) taken.add(step.target.name);
    }
  }
  if (skill.start === undefined) {
    for (const passage of passagesOf(skill)) for (const { name } of passage.blocks) taken.add(name);
  }
  return [...skill.blocks.keys()].filter((id) => id === skill.start || !taken.has(id));
}
