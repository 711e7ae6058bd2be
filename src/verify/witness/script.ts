// Gives a breach, which is a way through sets of memories, one real value for each write.
import { same } from '../../../templates/runtime/rules/json.js';
import type { Outcome } from '../../../templates/runtime/rules/outcome.js';
import { fits } from '../../../templates/runtime/rules/writes.js';
import type { Input } from '../../../templates/runtime/session/perform.js';
import type { Json } from '../../ir/index.js';
import type { Breach } from '../explore/search.js';
import { VALUES } from '../explore/stage.js';
import type { World } from '../explore/world.js';
import { across, before, type Effect, type SomeWrites, type Write } from '../values/effects.js';
import { type Memories, NONE } from '../values/sets.js';
import { fitsAll, sample, schemasFor } from './sample.js';

type Values = Map<string, Json>;

export interface Line {
  readonly input: Input;
  /** Absent unless the model's `values` are to be filled in. */
  readonly values: Values | undefined;
  readonly runs: { readonly tool: string; readonly outcome: Outcome; readonly writes: Values }[];
}

export interface Script {
  readonly seeds: Values;
  readonly lines: readonly Line[];
}

type Cue = Effect | { readonly kind: 'input'; readonly input: Input };

/**
 * Each value is the plainest from which the rest of the way can still be gone. Among entries that are compared with
 * each other that can leave no room for a later one, so a higher `attempt` picks others.
 */
export function scriptOf(world: World, { ways }: Breach, attempt: number): Script | undefined {
  const { space, cast } = world;
  const { sets } = space;
  const memory = space.variables.map(({ entries }) => entries.map(({ initial }) => initial));
  const classes = space.variables.map((variable, level) => variable.classOf(memory[level] ?? []));
  let picks = 0;

  /** Gives the value, if it is a change. */
  const write = ({ change: { slot, allows }, by }: Write, needed: Memories): [] | [Json] | undefined => {
    const { variable, level, at, entry } = slot;
    const values = memory[level] as Json[];
    const old = values[at] ?? null;
    const leadsOn = (value: Json): boolean =>
      sets.has(needed, classes.with(level, variable.classOf(values.with(at, value))));
    const isFree = typeof by === 'string';
    let pool = [isFree ? old : by.value];
    if (isFree && !(allows(old, old) && leadsOn(old))) {
      const schemas = schemasFor(cast.skills, entry);
      const all = [...variable.candidates(at, values), ...schemas.map((schema) => sample(schema))];
      const able = all.filter((value) => fits(entry, value) && allows(old, value) && leadsOn(value));
      const fitting = able.filter((value) => fitsAll(schemas, value));
      pool = fitting.length > 0 ? fitting : able;
    }
    const value = pool[variable.entries.length > 1 && attempt > 0 ? (attempt * 7 ** (picks++ % 5)) % pool.length : 0];
    if (value === undefined || !leadsOn(value)) return undefined;
    values[at] = value;
    classes[level] = variable.classOf(values);
    return same(old, value) ? [] : [value];
  };

  /** With one of the entries as the one that must change. */
  const spell = ({ parts }: SomeWrites, needed: Memories): Write[] | undefined =>
    parts
      .flatMap((chosen) =>
        chosen.needed ? [parts.map((part) => (part === chosen && part.needed) || part.change)] : [],
      )
      .map((changes) => changes.map((change): Write => ({ kind: 'write', change, by: 'model' })))
      .map((writes) => ({ writes, from: before(sets, writes, needed), forced: forcedBy(writes, needed) }))
      .filter(({ from }) => sets.has(from, classes))
      .sort((a, b) => a.forced - b.forced)[0]?.writes;

  /** How many of the writes cannot leave their entry as it is, so that the `set` holds nothing idle. */
  const forcedBy = (writes: readonly Write[], needed: Memories): number =>
    writes.filter(({ change: { slot, allows } }, index) => {
      const old = memory[slot.level]?.[slot.at] ?? null;
      return !allows(old, old) || !sets.has(before(sets, writes.toSpliced(index, 1), needed), classes);
    }).length;

  const script = { seeds: new Map() as Values, lines: [] as Line[] };
  const targets: Partial<Record<string, Values | undefined>> = { seed: script.seeds };
  const orders: [Values, readonly string[]][] = [];

  const follow = (cues: readonly Cue[], end: Memories): boolean => {
    const needs = [end];
    for (const cue of cues.toReversed()) {
      const after = needs.at(-1) ?? NONE;
      needs.push(cue.kind === 'input' ? after : across(sets, cue, after, 'backward'));
    }
    return cues.every((cue, index) => take(cue, needs[cues.length - index - 1] ?? NONE));
  };

  const take = (cue: Cue, needed: Memories): boolean => {
    if (cue.kind === 'input') {
      script.lines.push({ input: cue.input, values: hasValues(cue.input) ? new Map() : undefined, runs: [] });
    } else if (cue.kind === 'outcome') {
      targets.tool = new Map();
      script.lines.at(-1)?.runs.push({ ...cue, writes: targets.tool });
    } else if (cue.kind === 'values') {
      // Values wait in their `activate` while a precondition is resolved.
      targets.model = script.lines.findLast(({ input, values }) => values && isFor(input, cue.starting))?.values;
      if (targets.model) orders.push([targets.model, cue.validated]);
    } else if (cue.kind === 'some') {
      const writes = spell(cue, needed);
      return writes !== undefined && follow(writes, needed);
    } else if (cue.kind === 'write') {
      const written = write(cue, needed);
      for (const value of written ?? [])
        if (typeof cue.by === 'string') targets[cue.by]?.set(cue.change.slot.key, value);
      return written !== undefined;
    }
    return true;
  };

  const seeding = [...space.slots.values()].flatMap((slot): Write[] => {
    const change = space.change(slot, anyValue);
    return change ? [{ kind: 'write', change, by: 'seed' }] : [];
  });
  const cues = ways.flatMap(({ input, effects }): readonly Cue[] =>
    input ? [{ kind: 'input', input }, ...effects] : effects,
  );
  if (!follow([...seeding, ...cues], sets.all)) return undefined;

  // Validators run in the order of the keys.
  for (const [values, keys] of orders) {
    for (const key of keys) {
      const value = values.get(key) ?? null;
      values.delete(key);
      values.set(key, value);
    }
  }
  return script;
}

const anyValue = (): boolean => true;

function hasValues(input: Input): boolean {
  return typeof input === 'object' && 'values' in input.command && VALUES in (input.command.values ?? {});
}

function isFor(input: Input, starting: string | undefined): boolean {
  if (starting === undefined) return true;
  return typeof input === 'object' && input.command.type === 'activate' && input.command.skill === starting;
}
