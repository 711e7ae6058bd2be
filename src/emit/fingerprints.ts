// Snapshots store these, so what goes into them is part of the stored format.
import { hash } from '../../templates/runtime/rules/hash.js';
import { canonical } from '../../templates/runtime/rules/json.js';
import { type Argument, type Condition, type Expression, type Json, keyOf, type Step } from '../ir/index.js';

const digest = (text: string): string => hash(text).slice(0, 12);

function meaning(part: Expression | Argument): Json {
  switch (part.kind) {
    case 'literal':
      return part.value;
    case 'entry':
      return ['entry', keyOf(part.entry)];
    case 'not':
      return ['not', meaning(part.operand)];
    case 'and':
    case 'or':
      return [part.kind, part.operands.map(meaning)];
    case 'compare':
      return [part.operator, meaning(part.left), meaning(part.right)];
    case 'in':
      return ['in', meaning(part.operand), [...new Set(part.list.map(({ value }) => canonical(value)))].sort()];
    case 'list':
      return ['list', part.items.map(meaning)];
    case 'map':
      return Object.fromEntries(part.fields.map(({ key, value }) => [key.name, meaning(value)]));
  }
}

function substance(step: Step): Json {
  switch (step.kind) {
    case 'instructions':
      return [step.completeWhen ? [meaning(step.completeWhen.expression)] : null, step.optional];
    case 'collect':
      return [keyOf(step.entry), step.utterance?.name ?? null, step.askBeforeFilling];
    case 'say':
      return step.response.name;
    case 'execute':
      return [step.tool.name, meaning(step.parameters)];
    case 'set_memory':
      return Object.fromEntries(step.writes.map(({ entry, value }) => [keyOf(entry), value]));
    case 'call':
    case 'link':
      return [step.to, step.target.name];
    default:
      return null;
  }
}

export function conditionFingerprint({ expression }: Condition): string {
  return digest(canonical(meaning(expression)));
}

/** Stands for all that the step does, but for its wording and its `next`. */
export function stepFingerprint(step: Step): string {
  return digest(canonical([step.kind, substance(step)]));
}

/** For each target of a step that branches: the conditions tested up to each branch that leads there. */
export function branchFingerprints({ next }: Step): Map<string, string> {
  const byTarget = new Map<string, string>();
  if (!next.some(({ condition }) => condition)) return byTarget;
  let tested = '';
  for (const { condition, target } of next) {
    tested = digest(tested + (condition ? canonical(meaning(condition.expression)) : 'else'));
    const earlier = byTarget.get(target);
    byTarget.set(target, earlier ? digest(earlier + tested) : tested);
  }
  return byTarget;
}
