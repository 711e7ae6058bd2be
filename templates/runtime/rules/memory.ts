import { type Json, type JsonMap, own } from './json.js';

/** Scope, then entry. Never changed in place. A scope that is missing has its initial values. */
export interface Memory {
  readonly [scope: string]: JsonMap;
}

export interface EntryDefinition {
  readonly type: 'text' | 'bool' | 'int' | 'float' | 'list' | 'json' | 'any' | 'categorical';
  readonly values?: readonly Json[];
  /** What each item of a `list` may be. */
  readonly items?: readonly Json[];
  readonly description?: string;
  readonly initial?: Json;
  /** The model may write it, whether or not the skill collects it. */
  readonly settable?: true;
  /** A project entry that no file declares. */
  readonly inferred?: true;
  readonly writeOnce?: true;
  readonly writableBy?: readonly string[];
  readonly pii?: true;
  readonly private?: true;
}

/** What decides the values that an entry takes. */
export interface EntryType {
  readonly type: EntryDefinition['type'];
  readonly values?: readonly Json[] | undefined;
  readonly items?: readonly Json[] | undefined;
}

export interface Entry extends EntryDefinition {
  readonly scope: string;
  readonly name: string;
  /** `<scope>.<entry>` */
  readonly key: string;
  readonly initial: Json;
  /** Only `skillc verify` sets this. Its memory holds stand-ins, which it decides when they are read. */
  readonly reveal?: (stored: Json, against: Json | undefined) => Json;
}

export interface Scope {
  readonly name: string;
  readonly byName: ReadonlyMap<string, Entry>;
  readonly byKey: ReadonlyMap<string, Entry>;
  readonly initial: JsonMap;
  readonly pii: readonly Entry[];
}

export type Finder = (key: string) => Entry | undefined;

export function scope(name: string, definitions: { readonly [entry: string]: EntryDefinition }): Scope {
  const entries = Object.entries(definitions).map(
    ([entry, definition]): Entry => ({
      initial: null,
      ...definition,
      scope: name,
      name: entry,
      key: `${name}.${entry}`,
    }),
  );
  return {
    name,
    byName: new Map(entries.map((entry) => [entry.name, entry])),
    byKey: new Map(entries.map((entry) => [entry.key, entry])),
    initial: Object.fromEntries(entries.map((entry) => [entry.name, entry.initial])),
    pii: entries.filter((entry) => entry.pii),
  };
}

/** `against` is for a reader who asks only whether the entry has that value. */
export function read(memory: Memory, entry: Entry, against?: Json): Json {
  const values = own(memory, entry.scope);
  const stored = values ? (values[entry.name] ?? null) : entry.initial;
  return entry.reveal ? entry.reveal(stored, against) : stored;
}

export interface Write {
  readonly entry: Entry;
  readonly value: Json;
}

/** Copies each scope once, however many of its entries are written. */
export function withValues(memory: Memory, writes: readonly Write[]): Memory {
  const copies = new Map<string, Record<string, Json>>();
  let written = memory;
  for (const { entry, value } of writes) {
    let values = copies.get(entry.scope);
    if (!values) {
      // The key is defined here, since assigning would not create a `__proto__`.
      values = { ...own(memory, entry.scope), [entry.name]: value };
      copies.set(entry.scope, values);
      written = { ...written, [entry.scope]: values };
    }
    values[entry.name] = value;
  }
  return written;
}

export function withValue(memory: Memory, entry: Entry, value: Json): Memory {
  return withValues(memory, [{ entry, value }]);
}

/** Adds the scopes that are missing, since conditions read memory directly. */
export function withScopes(memory: Memory, scopes: readonly Scope[]): Memory {
  let whole = memory;
  for (const { name, initial } of scopes) if (!Object.hasOwn(whole, name)) whole = { ...whole, [name]: initial };
  return whole;
}

/** If such an entry is ask-only in one skill, it is so in all. */
export function isSharedConsent({ scope, type, inferred }: EntryType & { scope: string; inferred?: boolean }): boolean {
  return scope === 'project' && (type === 'bool' || inferred === true);
}
