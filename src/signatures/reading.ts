import type { Code } from '../diagnostics/index.js';
import type { Signature } from '../ir/index.js';

/** Texts by path. */
export type Texts = ReadonlyMap<string, string>;

/** What is read, apart from the disk. */
export interface Input {
  readonly root: string;
  /** By their paths under the root. */
  readonly toolFiles: Texts;
  /** `types.ts` and what it imports, by their paths under the output folder. */
  readonly generated: Texts;
  /** The folders where those files count as present, whatever the last build left there. */
  readonly outputs: readonly string[];
}

/** A span as plain JSON. `file` is relative to the root. */
export interface Place {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export interface Export {
  readonly name: string;
  readonly signature: Signature;
  /** Its name in the tool file. */
  readonly place: Place;
  /** The same for one function that two files export. */
  readonly origin: string;
  /** Those that can be seen, also where there may be others. */
  readonly uses: readonly MemoryUse[];
}

export interface MemoryUse {
  readonly method: 'get' | 'set';
  readonly key: string;
  readonly place: Place;
}

/** All that the tool files say, as plain JSON. */
export interface Reading {
  readonly exports: readonly Export[];
  readonly findings: readonly { readonly code: Code; readonly place: Place; readonly facts: object }[];
}
