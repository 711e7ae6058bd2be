import type { MemorySet } from './events.js';
import { copy, isMap, type Json, same, toJson } from './json.js';
import { MASK } from './mask.js';
import { type Entry, type EntryType, type Finder, type Memory, read, type Write, withValues } from './memory.js';
import { Refusal, refuse } from './refusal.js';
import type { Scene } from './scene.js';

const TYPES: { readonly [type in Entry['type']]?: (value: Json) => boolean } = {
  text: (value) => typeof value === 'string',
  bool: (value) => typeof value === 'boolean',
  int: Number.isSafeInteger,
  float: (value) => typeof value === 'number',
  list: Array.isArray,
};

const isAmong = (allowed: readonly Json[] | undefined, value: Json): boolean =>
  allowed?.some((each) => same(each, value)) ?? true;

export function fits({ type, values, items }: EntryType, value: Json): boolean {
  if (value === null) return true;
  if (TYPES[type]?.(value) === false || !isAmong(values, value)) return false;
  return !items || (value as Json[]).every((item) => isAmong(items, item));
}

export function entryOf(find: Finder, key: string): Entry {
  return find(key) ?? refuse('not_available', `There is no entry \`${key}\`.`);
}

/** A copy of the value, if the entry takes it. */
export function checkValue(entry: Entry, given: unknown): Json {
  const value = toJson(given);
  if (value !== undefined && fits(entry, value)) return value;
  const { type, values, items } = entry;
  const kind = items ? `a list of any of ${JSON.stringify(items)}` : `a value of type ${type}`;
  const expected = values ? `one of ${JSON.stringify(values)}` : kind;
  return refuse('invalid_value', `\`${entry.key}\` takes ${expected}, or null to clear it.`);
}

/** Why the entry cannot be changed now. `writer` is a skill's id, or `null` for the app. */
export function writeRefusal(memory: Memory, entry: Entry, writer: string | null): Refusal | undefined {
  const foreign = entry.scope !== writer && entry.scope !== 'project';
  if (writer !== null && (foreign || entry.writableBy?.includes(writer) === false)) {
    return new Refusal('not_writable', `\`${writer}\` may not write \`${entry.key}\`.`);
  }
  const value = entry.writeOnce ? read(memory, entry) : null;
  if (value === null || same(value, entry.initial)) return undefined;
  return new Refusal('not_writable', `\`${entry.key}\` is written once, and has its value.`);
}

/** Whether the write would change anything. Refuses a change that breaks a rule. */
export function changes(memory: Memory, entry: Entry, value: Json, writer: string | null): boolean {
  if (same(read(memory, entry, value), value)) return false;
  const refusal = writeRefusal(memory, entry, writer);
  if (refusal) throw refusal;
  return true;
}

export function memorySet({ entry, value }: Write, by: MemorySet['by']): MemorySet {
  return { type: 'memory_set', entry: entry.key, value: entry.pii && value !== null ? MASK : copy(value), by };
}

/** The app can write while no skill is active. */
type Writer = Omit<Scene, 'skill'> & { readonly skill: Scene['skill'] | undefined };

/** Writes values that fit their entries, each entry once: all of them or, if one breaks a rule, none. */
export function write({ skill, state, events }: Writer, writes: readonly Write[], by: MemorySet['by']): void {
  const writer = by === 'app' || !skill ? null : skill.id;
  const changed = writes.filter(({ entry, value }) => changes(state.memory, entry, value, writer));
  state.memory = withValues(state.memory, changed);
  for (const each of changed) events.push(memorySet(each, by));
}

/** Checks the memory that the app gives at the start, as scope, then entry. A mistake here is the app's, and throws. */
export function seeds(find: Finder, given: object = {}): Write[] {
  try {
    return Object.entries(given).flatMap(([scope, values = {}]: [string, unknown]) => {
      if (!isMap(values)) refuse('invalid_value', `\`${scope}\` must map entries to values.`);
      return Object.entries(values).flatMap(([name, value]): Write[] => {
        const entry = entryOf(find, `${scope}.${name}`);
        return value === undefined ? [] : [{ entry, value: checkValue(entry, value) }];
      });
    });
  } catch (thrown) {
    throw thrown instanceof Refusal ? new TypeError(`Bad \`memory\`: ${thrown.message}`) : thrown;
  }
}
