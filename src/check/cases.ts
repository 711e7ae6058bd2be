import {
  type Answer,
  above,
  atLeast,
  atMost,
  below,
  either,
  equal,
  negate,
  oneOf,
  truthy,
} from '../../templates/runtime/rules/conditions.js';
import { fits } from '../../templates/runtime/rules/writes.js';
import type { Condition, Entry, Expression, Json, Scalar } from '../ir/index.js';

/** A value for each entry that some conditions read. */
export type Case = ReadonlyMap<Entry, Json>;

/** Stands for all the text that a condition does not name. */
const OTHER_TEXT = '\u{10FFFF}';

/** Cases times parts of the conditions. Past it a check stays silent. */
const BUDGET = 20_000;

const COMPARE = {
  '==': equal,
  '!=': (a: Json | undefined, b: Json | undefined): Answer => negate(equal(a, b)),
  '<': below,
  '<=': atMost,
  '>': above,
  '>=': atLeast,
};

export function answer(expression: Expression, values: Case): Answer {
  const value = evaluate(expression, values);
  return value === undefined ? undefined : truthy(value);
}

function evaluate(node: Expression, values: Case): Json | undefined {
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'entry':
      return values.get(node.entry) ?? null;
    case 'not':
      return negate(answer(node.operand, values));
    case 'and':
      return node.operands.reduce<Answer>((all, it) => all && answer(it, values), true);
    case 'or':
      return node.operands.reduce<Answer>((any, it) => either(any, answer(it, values)), false);
    case 'compare':
      return COMPARE[node.operator](evaluate(node.left, values), evaluate(node.right, values));
    case 'in':
      return oneOf(
        evaluate(node.operand, values),
        node.list.map(({ value }) => value),
      );
  }
}

/** An expression and all inside it. */
export function partsOf(expression: Expression): Expression[] {
  const parts = [expression];
  for (const part of parts) {
    if (part.kind === 'compare') parts.push(part.left, part.right);
    else if ('operand' in part) parts.push(part.operand);
    else if ('operands' in part) for (const operand of part.operands) parts.push(operand);
  }
  return parts;
}

/** One case for each way that the conditions can tell values apart. Absent where that cannot be listed. */
export function casesOf(conditions: readonly Condition[]): Case[] | undefined {
  const parts = conditions.flatMap(({ expression }) => partsOf(expression));
  const named = new Map(conditions.flatMap(({ reads }) => reads.map((entry) => [entry, new Set<Scalar>()] as const)));
  let size = parts.length;
  for (const part of parts) {
    // What `agent.yml` says today is no reason to call a branch dead.
    if (part.kind === 'literal' && part.span.source.text.startsWith('agent.', part.span.start)) return undefined;
    const sides =
      part.kind === 'compare' ? [part.left, part.right] : part.kind === 'in' ? [part.operand, ...part.list] : [];
    const [use, second] = sides.filter((side) => side.kind === 'entry');
    if (second) return undefined;
    size += sides.length;
    for (const side of sides) if (use && side.kind === 'literal') named.get(use.entry)?.add(side.value);
  }
  let cases: Case[] = [new Map()];
  for (const [entry, literals] of named) {
    if (cases.length * size * (entry.values?.length ?? literals.size) > BUDGET) return undefined;
    const samples = samplesOf(entry, [...literals]);
    if (cases.length * size * samples.length > BUDGET) return undefined;
    cases = cases.flatMap((values) => samples.map((sample) => new Map(values).set(entry, sample)));
  }
  return cases;
}

function samplesOf(entry: Entry, literals: readonly Scalar[]): Json[] {
  if (entry.values) return [...entry.values, null];
  const numbers = [0, ...literals.filter((it) => typeof it === 'number')].sort((a, b) => a - b);
  const near = numbers.flatMap((n, index) => [
    n,
    Math.floor(n) + 1,
    Math.ceil(n) - 1,
    (n + (numbers[index + 1] ?? n)) / 2,
    n * 2,
  ]);
  const texts = literals.flatMap((it) => (typeof it === 'string' ? [it, `${it}\0`] : []));
  const samples = new Set<Json>([true, false, OTHER_TEXT, ...texts, '', ...near, [], [entry.items?.[0] ?? 0], null]);
  return [...samples].filter((sample) => fits(entry, sample));
}

/** Whether the condition can give `outcome` while the entry is unset. */
export function allowsUnset(condition: Condition | undefined, outcome: boolean, entry: Entry): boolean {
  if (!condition?.reads.includes(entry)) return true;
  return (
    casesOf([condition])?.some((it) => it.get(entry) === null && answer(condition.expression, it) === outcome) ?? false
  );
}
