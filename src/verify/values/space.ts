// All memories that matter to a skill, and the ways from one set of them to another.
import { same } from '../../../templates/runtime/rules/json.js';
import type { Memory } from '../../../templates/runtime/rules/memory.js';
import type { Predicate } from '../../../templates/runtime/rules/skill.js';
import { type Entry, type Json, keyOf } from '../../ir/index.js';
import { type Limits, Undecided } from '../undecided.js';
import { type Memories, NONE, Sets } from './sets.js';
import type { Tests } from './tests.js';
import { type Kind, Variable } from './variable.js';

/** An entry's place in the space. */
export interface Slot {
  readonly entry: Entry;
  readonly key: string;
  readonly variable: Variable;
  readonly level: number;
  /** Among the variable's entries. */
  readonly at: number;
}

/** Whether a write may lead from one value to another, or keep it. It must not tell the values of a kind apart. */
export type Allows = (from: Json, to: Json) => boolean;

/** A write to one entry. Every real write that `allows` admits is among the moves, which is what a proof needs. */
export interface Change {
  readonly slot: Slot;
  readonly allows: Allows;
  readonly forward: (set: Memories) => Memories;
  readonly backward: (set: Memories) => Memories;
}

export class Space {
  readonly slots = new Map<string, Slot>();
  readonly variables: Variable[] = [];
  readonly sets: Sets;
  private readonly changes = new Map<string, Change>();
  private readonly truths = new Map<unknown, Memories>();

  constructor(
    entries: Iterable<Entry>,
    tests: Tests,
    private readonly limits: Limits,
  ) {
    for (const first of entries) {
      if (this.slots.has(keyOf(first))) continue;
      const group = new Set([first]);
      for (const entry of group) for (const partner of tests.of(entry).partners) group.add(partner);
      const variable = new Variable([...group], tests, limits);
      const level = this.variables.push(variable) - 1;
      for (const [at, entry] of variable.entries.entries()) {
        this.slots.set(keyOf(entry), { entry, key: keyOf(entry), variable, level, at });
      }
    }
    const widths = this.variables.map(({ members }) => members.length);
    this.sets = new Sets(widths, limits.nodes);
  }

  slot(key: string): Slot {
    const slot = this.slots.get(key);
    if (!slot) throw new Error(`\`${key}\` was read, but is not among the entries that are followed.`);
    return slot;
  }

  /** For a value that is a kind of its own. */
  equal({ key, variable, level, at }: Slot, value: Json): Memories {
    return this.remember(`${key}=${JSON.stringify(value)}`, () => {
      if (variable.kindOf(at, value)?.length !== 1) throw new Error(`\`${key}\` is compared with an unforeseen value.`);
      return this.sets.where(level, (index) => same(variable.members[index]?.[at] ?? null, value));
    });
  }

  /** Runs the generated predicate on a member of each class, of only the entries that it comes to read. */
  truthOf(predicate: Predicate): Memories {
    return this.remember(predicate, () => {
      const chosen = new Map<number, number>();
      let wanted: Slot | undefined;
      const look = (key: string): Json => {
        const slot = this.slot(key);
        const index = chosen.get(slot.level);
        if (index === undefined) wanted ??= slot;
        return slot.variable.members[index ?? 0]?.[slot.at] ?? null;
      };
      const scope = (name: string): object => new Proxy({}, { get: (_, entry) => look(`${name}.${String(entry)}`) });
      const memory = new Proxy<Memory>({}, { get: (_, name) => scope(String(name)) });

      let tries = 0;
      const search = (): Memories => {
        if (++tries > this.limits.combinations) throw new Undecided('One of its conditions reads too many entries.');
        wanted = undefined;
        const holds = predicate(memory);
        if (!wanted) return holds ? this.sets.all : NONE;
        const { level, variable }: Slot = wanted;
        const results = variable.members.map((_, index) => chosen.set(level, index) && search());
        chosen.delete(level);
        return [...new Set(results)].reduce((union, rest) => {
          const here = this.sets.where(level, (index) => results[index] === rest);
          return this.sets.or(union, this.sets.and(here, rest));
        }, NONE);
      };
      return search();
    });
  }

  /** Absent if it allows nothing. */
  change(slot: Slot, allows: Allows): Change | undefined {
    const { variable, at, level } = slot;
    const kinds = variable.kinds[at] ?? [];
    // Another value of the same kind is a change too: it makes a correction, and can lie otherwise to a partner.
    const moves = kinds.map((from) =>
      kinds.map((to) => (from === to ? from.length > 1 && allows(from[0], from[1] ?? null) : allows(from[0], to[0]))),
    );
    const stays = kinds.map(([value]) => allows(value, value));
    const pattern = [stays, ...moves].map((row) => row.map(Number).join('')).join();
    if (!pattern.includes('1')) return undefined;

    const key = `${slot.key} ${pattern}`;
    let change = this.changes.get(key);
    if (!change) {
      const kind = variable.members.map((values) => kinds.indexOf(variable.kindOf(at, values[at] ?? null) as Kind));
      const rest = variable.members.map((values) => variable.signature(values, at));
      const leads = (from: number, to: number): boolean | undefined =>
        (from === to && stays[kind[from] ?? 0]) || (rest[from] === rest[to] && moves[kind[from] ?? 0]?.[kind[to] ?? 0]);
      const all = [...kind.keys()];
      const mover = (test: typeof leads): Change['forward'] =>
        this.sets.mover(
          level,
          all.map((to) => all.filter((from) => test(from, to))),
        );
      change = { slot, allows, forward: mover(leads), backward: mover((from, to) => leads(to, from)) };
      this.changes.set(key, change);
    }
    return change;
  }

  assign(slot: Slot, value: Json): Change {
    const key = `${slot.key}:=${JSON.stringify(value)}`;
    const kind = slot.variable.kindOf(slot.at, value);
    const change = this.changes.get(key) ?? this.change(slot, (_, to) => slot.variable.kindOf(slot.at, to) === kind);
    if (!change) throw new Error(`\`${slot.key}\` is given an unforeseen value.`);
    this.changes.set(key, change);
    return change;
  }

  private remember(key: unknown, make: () => Memories): Memories {
    const set = this.truths.get(key) ?? make();
    this.truths.set(key, set);
    return set;
  }
}
