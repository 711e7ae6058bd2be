import type { ts } from 'ts-morph';
import type { Code, FactsOf } from '../../diagnostics/catalogue/index.js';

/** Why a tool has no signature. */
export class Fault<C extends Code = Code> extends Error {
  readonly code: C;
  readonly node: ts.Node;
  /** Plain JSON. */
  readonly facts: FactsOf<C>;

  constructor(code: C, node: ts.Node, facts: FactsOf<C>) {
    super(code);
    this.code = code;
    this.node = node;
    this.facts = facts;
  }
}
