// Everything that is ever asked of an entry's value. Two values that answer alike are in one class.
import { below, truthy } from '../../../templates/runtime/rules/conditions.js';
import { same } from '../../../templates/runtime/rules/json.js';
import type { Entry, Expression, Json } from '../../ir/index.js';

export interface Asked {
  truth: boolean;
  readonly equals: Set<Json>;
  readonly orders: Set<Json>;
  /** The entries that it is compared with. */
  readonly partners: Set<Entry>;
  /** Whether one of those comparisons is an ordering. */
  ordered: boolean;
}

export class Tests {
  private readonly asked = new Map<Entry, Asked>();

  of(entry: Entry): Asked {
    let asked = this.asked.get(entry);
    if (!asked) {
      asked = { truth: false, equals: new Set([null]), orders: new Set(), partners: new Set(), ordered: false };
      // The lock of a write-once entry looks for its initial value.
      if (entry.writeOnce) asked.equals.add(entry.initial);
      this.asked.set(entry, asked);
    }
    return asked;
  }

  /** For an expression whose truth is asked for. */
  add(expression: Expression): void {
    switch (expression.kind) {
      case 'literal':
        return;
      case 'entry':
        this.of(expression.entry).truth = true;
        return;
      case 'not':
        this.add(expression.operand);
        return;
      case 'and':
      case 'or':
        for (const operand of expression.operands) this.add(operand);
        return;
      case 'in':
        for (const item of expression.list) this.compare(expression.operand, item, false);
        return;
      case 'compare': {
        const ordered = expression.operator !== '==' && expression.operator !== '!=';
        this.compare(expression.left, expression.right, ordered);
        this.compare(expression.right, expression.left, ordered);
      }
    }
  }

  private compare(side: Expression, other: Expression, ordered: boolean): void {
    if (side.kind !== 'entry') {
      this.add(side);
      return;
    }
    const asked = this.of(side.entry);
    if (other.kind === 'entry') {
      asked.partners.add(other.entry);
      asked.ordered ||= ordered;
    } else if (other.kind === 'literal') {
      (ordered ? asked.orders : asked.equals).add(other.value);
    } else {
      asked.equals.add(true).add(false);
    }
  }
}

/** How two values lie, as far as that is asked. */
export function relation(a: Json, b: Json, ordered: boolean): string {
  const less = ordered ? below(a, b) : undefined;
  if (same(a, b)) return less === undefined ? '=' : '~';
  return less === undefined ? '?' : less ? '<' : '>';
}

export function answers({ truth, equals, orders }: Asked, value: Json): string {
  let text = truth && truthy(value) ? 'T' : 'F';
  for (const constant of equals) text += relation(value, constant, false);
  for (const constant of orders) text += relation(value, constant, true);
  return text;
}
