import type { Report } from '../diagnostics/index.js';
import { type Condition, type Expression, type Skill, stepsOf, type Tool } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import { answer, casesOf, partsOf } from './cases.js';
import type { Writers } from './writers.js';

/** A condition that something waits for. */
interface Wait {
  readonly condition: Condition;
  readonly what: string;
  readonly isGate: boolean;
  readonly tool: Tool | undefined;
}

const waitsOf = memoized((skill: Skill): readonly Wait[] => {
  const waits: Wait[] = [];
  const add = (condition: Condition | undefined, kind: string, name: string, isGate: boolean, tool?: Tool): void => {
    if (condition) waits.push({ condition, what: `the ${kind} \`${name}\``, isGate, tool });
  };
  add(skill.requires, 'skill', skill.id, true);
  add(skill.precondition?.satisfiedWhen, 'precondition', skill.precondition?.name ?? '', true);
  add(skill.completeWhen, 'end of', skill.id, false);
  for (const tool of skill.tools.values()) add(tool.requires, 'tool', tool.name, true, tool);
  for (const { steps } of skill.blocks.values()) {
    for (const step of steps.values()) if (step.kind === 'instructions') add(step.completeWhen, 'step', step.id, false);
  }
  return waits;
});

export function checkConditions(skill: Skill, report: Report): void {
  const test = (condition: Condition | undefined): void => void (condition && isConstant(condition, report));
  for (const { when } of [...skill.prose, ...skill.triggers]) test(when);
  for (const { next } of stepsOf(skill)) for (const { condition } of next) test(condition);
  for (const { variants } of skill.responses.values()) for (const { condition } of variants) test(condition);
  for (const { condition, what, isGate } of waitsOf(skill)) {
    if (!isConstant(condition, report) && isGate) checkOpenGate(condition, what, report);
  }
}

/** A condition that some values meet, but none that anyone can write. */
export function checkAwaited(skill: Skill, writers: Writers, report: Report): void {
  for (const { condition, what, tool } of waitsOf(skill)) {
    const stuck = condition.reads.filter((entry) => !writers.canWrite(entry, tool));
    if (!stuck[0]) continue;
    const met = casesOf([condition])?.filter((values) => answer(condition.expression, values)) ?? [];
    const held = stuck.map((entry) => [entry, entry.initial] as const);
    if (met.length > 0 && !met.some((values) => answer(condition.expression, new Map([...values, ...held])))) {
      report('unwritable-entry', condition.span, { what, entry: stuck[0] });
    }
  }
}

/** A lone `True` or `False` is meant. */
function isConstant(condition: Condition, report: Report): boolean {
  const { expression, span } = condition;
  if (expression.kind === 'literal' && typeof expression.value === 'boolean') return true;
  if (isSimple(expression)) return false;
  const answers = new Set(casesOf([condition])?.map((values) => answer(expression, values) === true));
  if (answers.size === 1) report('constant-condition', span, { always: answers.has(true) });
  return answers.size === 1;
}

/** Most conditions are `x` or `x == value`, which an unset `x` fails and some value passes. */
function isSimple(node: Expression): boolean {
  return node.kind === 'entry' || (node.kind === 'compare' && node.operator === '==' && node.left.kind === 'entry');
}

function checkOpenGate({ expression, reads }: Condition, what: string, report: Report): void {
  if (reads.some(({ initial }) => initial !== null) || !answer(expression, new Map())) return;
  for (const part of partsOf(expression)) {
    const inner = part.kind === 'not' ? part.operand : undefined;
    const negated = inner?.kind === 'in' || (inner?.kind === 'compare' && inner.operator === '==');
    if (!(negated || (part.kind === 'compare' && part.operator === '!=')) || !answer(part, new Map())) continue;
    const use = partsOf(part).find((it) => it.kind === 'entry');
    if (!use) continue;
    report('open-gate', part.span, { what, entry: use.entry });
    return;
  }
}
