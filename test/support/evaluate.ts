// The condition language, written from its definition and sharing no code with the compiler or the runtime.
import { isDeepStrictEqual } from 'node:util';
import type { Entry, Expression, Json } from '../../src/ir/index.js';

const UNANSWERABLE = Symbol('unanswerable');

function isTrue(value: Json): boolean {
  return ![null, false, 0, '', [], {}].some((empty) => isDeepStrictEqual(value, empty));
}

function order(a: Json, b: Json): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  // UTF-8 sorts as code points do.
  if (typeof a === 'string' && typeof b === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  throw UNANSWERABLE;
}

const OPERATORS = {
  '==': isDeepStrictEqual,
  '!=': (a: Json, b: Json) => !isDeepStrictEqual(a, b),
  '<': (a: Json, b: Json) => order(a, b) < 0,
  '<=': (a: Json, b: Json) => order(a, b) <= 0,
  '>': (a: Json, b: Json) => order(a, b) > 0,
  '>=': (a: Json, b: Json) => order(a, b) >= 0,
};

export function evaluate(expression: Expression, read: (entry: Entry) => Json): boolean | 'unanswerable' {
  const value = (node: Expression): Json => {
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'entry':
        return read(node.entry);
      case 'not':
        return !isTrue(value(node.operand));
      case 'and':
        return node.operands.every((operand) => isTrue(value(operand)));
      case 'or':
        return node.operands.some((operand) => isTrue(value(operand)));
      case 'in': {
        const sought = value(node.operand);
        return node.list.some((item) => isDeepStrictEqual(item.value, sought));
      }
      case 'compare':
        return OPERATORS[node.operator](value(node.left), value(node.right));
    }
  };
  try {
    return isTrue(value(expression));
  } catch (thrown) {
    if (thrown === UNANSWERABLE) return 'unanswerable';
    throw thrown;
  }
}
