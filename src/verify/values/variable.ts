// A variable is one entry, or several that conditions compare with each other. Its classes are all the ways in
// which their values can answer the tests, so any member of a class stands for the others in every condition.
import { same } from '../../../templates/runtime/rules/json.js';
import { fits } from '../../../templates/runtime/rules/writes.js';
import { type Entry, type Json, keyOf } from '../../ir/index.js';
import { type Limits, Undecided } from '../undecided.js';
import { points } from './points.js';
import { answers, relation, type Tests } from './tests.js';

/** A class of one entry's values. With a single value, it has no other. */
export type Kind = readonly [Json, ...Json[]];

export class Variable {
  /** A member of each class: one value for each entry. */
  readonly members: (readonly Json[])[] = [];
  /** For each entry. */
  readonly kinds: readonly (readonly Kind[])[];
  private readonly constants: readonly Json[];
  private readonly classes = new Map<string, number>();
  private readonly kindsByAnswers: Map<string, Kind>[] = [];
  private readonly ordered: boolean;

  constructor(
    readonly entries: readonly Entry[],
    private readonly tests: Tests,
    limits: Limits,
  ) {
    const asked = entries.map((entry) => tests.of(entry));
    this.ordered = asked.some(({ ordered }) => ordered);
    const tested = asked.flatMap(({ equals, orders }) => [...equals, ...orders]);
    if (entries.length > 1) {
      // Once one of them has a known value, its relation to the others must follow from their own answers.
      for (const constant of [...tested, ...entries.map(({ initial }) => initial)]) {
        for (const each of asked) (this.ordered && constant !== null ? each.orders : each.equals).add(constant);
      }
    }
    this.constants = [...new Set([...tested, ...entries.flatMap(ownValues)])];

    const pools = entries.map((_, at) => this.candidates(at));
    this.kinds = pools.map((pool, at) => this.sort(pool, at));
    const few = pools.map((pool, at) => (entries.length === 1 ? (this.kinds[at] ?? []).map(([first]) => first) : pool));
    const tooMany = (): never => {
      throw new Undecided(`These entries are compared in too many ways: ${entries.map(keyOf).join(', ')}.`);
    };
    if (few.reduce((product, pool) => product * pool.length, 1) > limits.combinations) tooMany();
    this.combine(few, []);
    if (this.members.length > limits.classes) tooMany();
  }

  /** Values for the entry at `at`. `near` are further values to lie on each side of. */
  candidates(at: number, near: readonly Json[] = []): Json[] {
    const entry = this.entries[at] as Entry;
    if (entry.values) return [null, ...entry.values];
    // One more than the entries, so that a class with several values shows at least two.
    return points([...this.constants, ...near], this.entries.length + 1).filter((value) => fits(entry, value));
  }

  kindOf(at: number, value: Json): Kind | undefined {
    return this.kindsByAnswers[at]?.get(this.answers(at, value));
  }

  classOf(values: readonly Json[]): number {
    return this.classes.get(this.signature(values)) ?? -1;
  }

  /** The answers to all tests, or to those that leave out the entry at `skip`. */
  signature(values: readonly Json[], skip = -1): string {
    let text = '';
    for (const [at, value] of values.entries()) {
      if (at === skip) continue;
      text += this.answers(at, value);
      for (let other = 0; other < at; other++) {
        if (other !== skip) text += relation(values[other] as Json, value, this.ordered);
      }
    }
    return text;
  }

  private answers(at: number, value: Json): string {
    return answers(this.tests.of(this.entries[at] as Entry), value);
  }

  private sort(pool: readonly Json[], at: number): Kind[] {
    const kinds = new Map<string, [Json, ...Json[]]>();
    for (const value of pool) {
      const key = this.answers(at, value);
      const kind = kinds.get(key);
      if (!kind) kinds.set(key, [value]);
      else if (kind.length === 1 && !same(kind[0], value)) kind.push(value);
    }
    this.kindsByAnswers[at] = kinds;
    return [...kinds.values()];
  }

  private combine(pools: readonly (readonly Json[])[], values: readonly Json[]): void {
    const pool = pools[values.length];
    if (pool) {
      for (const value of pool) this.combine(pools, [...values, value]);
      return;
    }
    const signature = this.signature(values);
    if (!this.classes.has(signature)) this.classes.set(signature, this.members.push(values) - 1);
  }
}

/** The values that an entry's declaration points to. A list of given items gets a few that are not empty. */
function ownValues({ initial, values = [], items = [] }: Entry): Json[] {
  return [initial, ...values, ...items.flatMap((item) => [[item], [item, item], [item, item, item]])];
}
