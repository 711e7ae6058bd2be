import type { Entry, EntryUse, Scalar } from './memory.js';
import type { Span } from './span.js';

export interface Condition {
  readonly expression: Expression;
  /** As the author wrote it, on one line. */
  readonly text: string;
  /** The entries that it reads, each once, in order of use. */
  readonly reads: readonly Entry[];
  readonly span: Span;
}

/**
 * Sugar is gone: `agent.<path>` is a literal, `x is None` is `x == None`, `x not in […]` is `not (x in […])`,
 * and `a < b < c` is `a < b and b < c`.
 */
export type Expression = Literal | EntryUse | Not | Junction | Comparison | Membership;

export interface Literal {
  readonly kind: 'literal';
  readonly value: Scalar;
  readonly span: Span;
}

export interface Not {
  readonly kind: 'not';
  readonly operand: Expression;
  readonly span: Span;
}

export interface Junction {
  readonly kind: 'and' | 'or';
  /** Two or more. */
  readonly operands: readonly Expression[];
  readonly span: Span;
}

export type Operator = '==' | '!=' | '<' | '<=' | '>' | '>=';

export interface Comparison {
  readonly kind: 'compare';
  readonly operator: Operator;
  readonly left: Expression;
  readonly right: Expression;
  readonly span: Span;
}

export interface Membership {
  readonly kind: 'in';
  readonly operand: Expression;
  readonly list: readonly Literal[];
  readonly span: Span;
}
