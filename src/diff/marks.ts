import type { Change } from '../../templates/runtime/session/changes.js';

/** Gives each item the first change that reaches it, and passes that on once. */
export class Marks<Item> {
  readonly #changes = new Map<Item, Change>();
  readonly #queue: (() => void)[];
  readonly #passOn: (item: Item, change: Change) => void;

  constructor(queue: (() => void)[], passOn: (item: Item, change: Change) => void) {
    this.#queue = queue;
    this.#passOn = passOn;
  }

  get(item: Item): Change | undefined {
    return this.#changes.get(item);
  }

  add(item: Item | undefined, change: Change | undefined): void {
    if (!item || !change || this.#changes.has(item)) return;
    this.#changes.set(item, change);
    this.#queue.push(() => this.#passOn(item, change));
  }
}
