import type { Condition } from './condition.js';
import type { Entry, EntryUse, Scalar, Write } from './memory.js';
import type { Name, Span } from './span.js';
import type { Passage } from './text.js';

export const END = 'END';

export interface Block {
  readonly id: string;
  readonly name: string | undefined;
  readonly description: Passage | undefined;
  /** The id of the first step, or `END`. */
  readonly start: string;
  /** In the author's order, without `END`. */
  readonly steps: ReadonlyMap<string, Step>;
  /** The id on the fence line. */
  readonly span: Span;
}

export type Step = StepBase & StepKind;

interface StepBase {
  readonly id: string;
  /** Always explicit: a plain or implicit `next` is one branch without a condition. Empty for `link` and `hangup`. */
  readonly next: readonly Branch[];
  /** The `next` key, where the author wrote one. */
  readonly nextSpan: Span | undefined;
  /** The step's id. */
  readonly span: Span;
}

export type StepKind =
  | {
      readonly kind: 'instructions';
      readonly instructions: Passage;
      readonly completeWhen: Condition | undefined;
      readonly optional: boolean;
    }
  | {
      readonly kind: 'collect';
      readonly entry: Entry;
      readonly utterance: Name | undefined;
      readonly description: string | undefined;
      readonly askBeforeFilling: boolean;
    }
  | { readonly kind: 'say'; readonly response: Name }
  | { readonly kind: 'execute'; readonly tool: Name; readonly parameters: ArgumentMap }
  | { readonly kind: 'set_memory'; readonly writes: readonly Write[] }
  | { readonly kind: 'call' | 'link'; readonly to: 'block' | 'skill'; readonly target: Name }
  | { readonly kind: 'noop' | 'listen' | 'hangup' };

export interface Branch {
  /** Absent on the fallback, which is last. */
  readonly condition: Condition | undefined;
  /** The id of a step of this block, or `END`. */
  readonly target: string;
  /** The target as written or, for an implicit `next`, the step's id. */
  readonly span: Span;
}

export type Argument =
  | { readonly kind: 'literal'; readonly value: Scalar; readonly span: Span }
  | { readonly kind: 'list'; readonly items: readonly Argument[]; readonly span: Span }
  | ArgumentMap
  | EntryUse;

/** For a step without `parameters`: no fields, and the span of the tool's name. */
export interface ArgumentMap {
  readonly kind: 'map';
  readonly fields: readonly { readonly key: Name; readonly value: Argument }[];
  readonly span: Span;
}
