import type { Span } from './span.js';

export type Scalar = string | number | boolean | null;
export type Json = Scalar | readonly Json[] | { readonly [key: string]: Json };

export type EntryType = 'text' | 'bool' | 'int' | 'float' | 'list' | 'json' | 'any' | 'categorical';

/** A memory entry. There is one object for each, so entries compare by identity. */
export interface Entry {
  /** A skill's id, or `project`. */
  readonly scope: string;
  readonly name: string;
  readonly type: EntryType;
  /** `enum_values`. */
  readonly values: readonly Json[] | undefined;
  /** Instead of `values`, for a `list` whose `enum_values` are not lists: what each item may be. */
  readonly items?: readonly Json[] | undefined;
  readonly description: string | undefined;
  readonly initial: Json;
  /** The project has no `memory.yml`, so this entry is known only from its uses. */
  readonly inferred: boolean;
  /** Declared `llm_settable`, or inferred and read by no gate. A skill's model may also write what it collects. */
  readonly settable: boolean;
  /** A project entry that is neither `mutable` nor `llm_settable` nor inferred. */
  readonly writeOnce: boolean;
  readonly writableBy: readonly string[] | undefined;
  readonly pii: boolean;
  readonly private: boolean;
  readonly seed: boolean;
  /** Its declaration or, if inferred, its first use. */
  readonly span: Span;
}

/** One use of an entry. */
export interface EntryUse {
  readonly kind: 'entry';
  readonly entry: Entry;
  readonly span: Span;
}

export interface Write {
  readonly entry: Entry;
  /** Fits the entry's type. `null` clears. */
  readonly value: Json;
  readonly span: Span;
}
