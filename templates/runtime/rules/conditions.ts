// What generated conditions call where JavaScript's own operators would mean something else.
import { type Json, type Scalar, same } from './json.js';

/** `undefined` is unanswerable. It passes through `&&` by itself, and through everything here. */
export type Answer = boolean | undefined;
type Operand = Json | undefined;

/** Empty lists and maps are false. */
export function truthy(value: Json): boolean {
  return typeof value === 'object' ? value !== null && Object.keys(value).length > 0 : Boolean(value);
}

export function negate(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

export function either(...answers: Answer[]): Answer {
  for (const answer of answers) if (answer !== false) return answer;
  return false;
}

export function equal(a: Json, b: Json): boolean;
export function equal(a: Operand, b: Operand): Answer;
export function equal(a: Operand, b: Operand): Answer {
  return a === undefined || b === undefined ? undefined : same(a, b);
}

export function oneOf(value: Json, list: readonly Scalar[]): boolean;
export function oneOf(value: Operand, list: readonly Scalar[]): Answer;
export function oneOf(value: Operand, list: readonly Json[]): Answer {
  return value === undefined ? undefined : list.includes(value);
}

export function below(a: Operand, b: Operand): Answer {
  if (typeof a === 'number' && typeof b === 'number') return a < b;
  if (typeof a !== 'string' || typeof b !== 'string') return undefined;
  // By code point. JavaScript's `<` goes by UTF-16 unit, which puts emoji before some letters.
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) < (b.codePointAt(at) ?? -1);
}

export function above(a: Operand, b: Operand): Answer {
  return below(b, a);
}

export function atLeast(a: Operand, b: Operand): Answer {
  return negate(below(a, b));
}

export function atMost(a: Operand, b: Operand): Answer {
  return negate(below(b, a));
}
