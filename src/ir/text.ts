import type { Condition } from './condition.js';
import type { EntryUse, Json, Write } from './memory.js';
import type { Name, Span } from './span.js';

/** Words, with the entries whose values stand between them. */
export type Template = readonly (string | EntryUse)[];

/** Text for the model: a stretch of prose, a block's `description` or a step's `instructions`. */
export interface Passage {
  /** Without comments or the marker's line. `@memory.` references are entries; the others stay as written. */
  readonly text: Template;
  /** The `if:` marker above it. */
  readonly when: Condition | undefined;
  readonly blocks: readonly Name[];
  readonly skills: readonly Name[];
  /** `@tool.` references, without the runtime's own commands. */
  readonly tools: readonly Name[];
  /** Tools of the skill that stand in the text as bare words. */
  readonly bareTools: readonly Name[];
  readonly span: Span;
}

/** A response as one skill sees it, with bare placeholders resolved in that skill. */
export interface Response {
  readonly name: string;
  /** Empty where the project has no `responses.yml`. */
  readonly variants: readonly Variant[];
  readonly span: Span;
}

export interface Variant {
  /** Trimmed. */
  readonly text: Template;
  readonly condition: Condition | undefined;
  readonly buttons: readonly Button[];
  readonly metadata: { readonly [key: string]: Json } | undefined;
  readonly span: Span;
}

export interface Button {
  readonly title: Template;
  readonly payload: string;
  /** What a `set:` payload stands for. */
  readonly write: Write | undefined;
}
