import type { Report } from '../diagnostics/index.js';
import { type Condition, type Expression, type Skill, stepsOf, type Tool } from '../ir/index.js';
import { answer, casesOf, partsOf } from './cases.js';
import type { Writers } from './writers.js';

/** `writers` is absent where an error may hide one. */
export function checkConditions(skill: Skill, writers: Writers | undefined, report: Report): void {
  const steps = stepsOf(skill);
  const tested = [
    ...skill.prose.map(({ when }) => when),
    ...skill.triggers.map(({ when }) => when),
    ...steps.flatMap(({ next }) => next.map(({ condition }) => condition)),
    ...[...skill.responses.values()].flatMap(({ variants }) => variants.map(({ condition }) => condition)),
  ];
  for (const condition of tested) if (condition) isConstant(condition, report);

  const awaited = (condition: Condition | undefined, what: string, tool?: Tool): void => {
    if (!condition || isConstant(condition, report) || !writers) return;
    const stuck = condition.reads.filter((entry) => !writers.canWrite(entry, tool));
    if (!stuck[0]) return;
    const opens = casesOf([condition])?.some((values) => {
      const held = new Map([...values, ...stuck.map((entry) => [entry, entry.initial] as const)]);
      return answer(condition.expression, held);
    });
    if (opens === false) report('unwritable-entry', condition.span, { what, entry: stuck[0] });
  };
  const gate = (condition: Condition | undefined, what: string, tool?: Tool): void => {
    awaited(condition, what, tool);
    if (condition) checkOpenGate(condition, what, report);
  };
  gate(skill.requires, `the skill \`${skill.id}\``);
  gate(skill.precondition?.satisfiedWhen, `the precondition \`${skill.precondition?.name}\``);
  for (const tool of skill.tools.values()) gate(tool.requires, `the tool \`${tool.name}\``, tool);
  awaited(skill.completeWhen, `the end of \`${skill.id}\``);
  for (const step of steps) {
    if (step.kind === 'instructions') awaited(step.completeWhen, `the step \`${step.id}\``);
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
    const negated = part.kind === 'not' && part.operand.kind === 'in';
    if (!(negated || (part.kind === 'compare' && part.operator === '!=')) || !answer(part, new Map())) continue;
    const use = partsOf(part).find((it) => it.kind === 'entry');
    if (!use) continue;
    report('open-gate', part.span, { what, entry: use.entry });
    return;
  }
}
