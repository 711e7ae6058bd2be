// Sets of memories as decision diagrams: one level for each variable, one child for each of its classes.
import { Undecided } from '../undecided.js';

/** Equal sets have equal numbers. */
export type Memories = number;

export const NONE: Memories = 0;
const END: Memories = 1;
const PAIR = 2 ** 26;

type Operation = 'and' | 'or' | 'without';

export class Sets {
  private readonly children: (readonly Memories[])[] = [[], []];
  private readonly known = new Map<string, Memories>();
  private readonly results: Record<Operation, Map<number, Memories>> = {
    and: new Map(),
    or: new Map(),
    without: new Map(),
  };
  /** For each level, the set that rules nothing out from there down. */
  private readonly full: Memories[] = [];
  private size = 0;
  readonly all: Memories;

  constructor(
    private readonly widths: readonly number[],
    private readonly limit: number,
  ) {
    let below = END;
    for (const width of widths.toReversed()) {
      this.full.push(below);
      below = this.node(Array<Memories>(width).fill(below));
    }
    this.full.reverse();
    this.all = below;
  }

  /** The memories whose variable at `level` has a class that passes the test. */
  where(level: number, test: (index: number) => boolean): Memories {
    const below = this.full[level] as Memories;
    let set = this.node(Array.from({ length: this.widths[level] ?? 0 }, (_, index) => (test(index) ? below : NONE)));
    for (let above = level - 1; above >= 0; above--)
      set = this.node(Array<Memories>(this.widths[above] ?? 0).fill(set));
    return set;
  }

  and(a: Memories, b: Memories): Memories {
    if (a === NONE || b === NONE) return NONE;
    return a === b ? a : this.combine('and', Math.min(a, b), Math.max(a, b));
  }

  or(a: Memories, b: Memories): Memories {
    if (a === NONE || a === b) return b;
    return b === NONE ? a : this.combine('or', Math.min(a, b), Math.max(a, b));
  }

  without(a: Memories, b: Memories): Memories {
    if (a === NONE || a === b) return NONE;
    return b === NONE ? a : this.combine('without', a, b);
  }

  /** A function that moves the variable at `level`: class `i` is reached from each class in `sources[i]`. */
  mover(level: number, sources: readonly (readonly number[])[]): (set: Memories) => Memories {
    const moved = new Map<Memories, Memories>([[NONE, NONE]]);
    const move = (set: Memories, at: number): Memories => {
      let result = moved.get(set);
      if (result !== undefined) return result;
      const children = this.children[set] as readonly Memories[];
      result = this.node(
        at < level
          ? children.map((child) => move(child, at + 1))
          : sources.map((from) => from.reduce((union, index) => this.or(union, children[index] as Memories), NONE)),
      );
      this.grow(1);
      moved.set(set, result);
      return result;
    };
    return (set) => move(set, 0);
  }

  has(set: Memories, classes: readonly number[]): boolean {
    return classes.reduce((node, index) => this.children[node]?.[index] ?? NONE, set) === END;
  }

  private combine(operation: Operation, a: Memories, b: Memories): Memories {
    const results = this.results[operation];
    let result = results.get(a * PAIR + b);
    if (result !== undefined) return result;
    const others = this.children[b] as readonly Memories[];
    const mine = this.children[a] as readonly Memories[];
    result = this.node(mine.map((child, index) => this[operation](child, others[index] as Memories)));
    this.grow(1);
    results.set(a * PAIR + b, result);
    return result;
  }

  /** No level is ever skipped, so the children tell the level too. */
  private node(children: readonly Memories[]): Memories {
    if (children.every((child) => child === NONE)) return NONE;
    const key = children.join();
    let node = this.known.get(key);
    if (node !== undefined) return node;
    this.grow(4 + children.length / 4);
    node = this.children.push(children) - 1;
    this.known.set(key, node);
    return node;
  }

  private grow(amount: number): void {
    this.size += amount;
    if (this.size > this.limit) throw new Undecided('Its memory can be in too many different states.');
  }
}
