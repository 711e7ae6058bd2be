import type { Schema } from '../../templates/runtime/rules/schema.js';
import type { Condition } from './condition.js';
import type { Name, Span } from './span.js';

export type { Schema };

/** A tool as one skill sees it. */
export interface Tool {
  readonly name: string;
  /** The gate. */
  readonly requires: Condition | undefined;
  /** Present if the user must confirm the call. */
  readonly confirmation: { readonly ask: Name | undefined; readonly denied: Name | undefined } | undefined;
  readonly onSuccess: Name | undefined;
  readonly onFailure: Name | undefined;
  /** `llm_invokable`. */
  readonly invokable: boolean;
  /** Absent if no tool file defines it, so that the app must supply it. */
  readonly signature: Signature | undefined;
  /** Its constraint or, without one, the first place that names it. */
  readonly span: Span;
}

/** What a tool file says of a tool. Plain JSON, so that it can be cached. */
export interface Signature {
  /** The tool file that exports it under the tool's name, relative to the project. */
  readonly file: string;
  readonly line: number;
  /** The declaration, as shown in messages. */
  readonly text: string;
  readonly description: string;
  readonly readonly: boolean;
  /** The schema of its first parameter: always of type `object`. */
  readonly parameters: Schema;
  /** The keys, bare or `<scope>.<entry>`, that it passes to `memory.set`. Absent if the source does not tell. */
  readonly writes?: readonly string[];
  /** Without `writes`: the keys that it is seen to pass all the same. */
  readonly someWrites?: readonly string[];
}
