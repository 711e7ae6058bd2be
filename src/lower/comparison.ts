import { fits } from '../../templates/runtime/rules/writes.js';
import type { Report } from '../diagnostics/index.js';
import type { Entry, Expression, Json, Operator } from '../ir/index.js';

type Kind = 'text' | 'number' | 'bool' | 'list' | 'json' | 'None';

const KINDS = { text: 'text', bool: 'bool', int: 'number', float: 'number', list: 'list' } as const;
const kindsOfValues = new WeakMap<readonly Json[], readonly Kind[]>();

/** Reports a comparison that the declared types rule out. */
export function checkComparison(operator: Operator, left: Expression, right: Expression, report: Report): void {
  const [first, second] = [kindsOf(left), kindsOf(right)];
  const shared = first && second ? first.filter((kind) => second.includes(kind)) : (first ?? second);
  const sides = { left: describe(left, first), right: describe(right, second) };
  const blamed = left.kind === 'literal' && right.kind !== 'literal' ? left : right;
  if (operator !== '==' && operator !== '!=') {
    const orders = !shared || shared.includes('text') || shared.includes('number');
    if (!orders) report('impossible-comparison', blamed.span, { ...sides, ordering: true, value: undefined });
    return;
  }
  const other = blamed === left ? right : left;
  const value = blamed.kind === 'literal' ? blamed.value : undefined;
  if (value === null || other.kind === 'literal') return;
  if (other.kind === 'entry' && value !== undefined && !other.entry.inferred) {
    if (fits(other.entry, value)) return;
    if (fits({ type: other.entry.type, values: undefined }, value))
      report('not-in-enum', blamed.span, { entry: other.entry, value });
    else report('impossible-comparison', blamed.span, { ...sides, ordering: false, value });
  } else if (shared?.length === 0) report('impossible-comparison', blamed.span, { ...sides, ordering: false, value });
}

/** The kinds of value that it may have when set. Absent if it may have any. */
function kindsOf(expression: Expression): readonly Kind[] | undefined {
  if (expression.kind === 'literal') return [kindOf(expression.value)];
  return expression.kind === 'entry' ? kindsOfEntry(expression.entry) : ['bool'];
}

function kindsOfEntry({ inferred, type, values }: Entry): readonly Kind[] | undefined {
  if (inferred) return undefined;
  if (type !== 'any' && type !== 'json' && type !== 'categorical') return [KINDS[type]];
  if (values && !kindsOfValues.has(values)) kindsOfValues.set(values, [...new Set(values.map(kindOf))]);
  return values && kindsOfValues.get(values);
}

function kindOf(value: Json): Kind {
  if (value === null) return 'None';
  if (typeof value === 'object') return Array.isArray(value) ? 'list' : 'json';
  return typeof value === 'string' ? 'text' : typeof value === 'number' ? 'number' : 'bool';
}

function describe(
  expression: Expression,
  kinds: readonly Kind[] | undefined,
): { expression: Expression; type: string } {
  const declared = expression.kind === 'entry' && expression.entry.type !== 'categorical' && expression.entry.type;
  return { expression, type: declared || (kinds?.join(' or ') ?? 'any') };
}
