import type { Json, JsonMap } from './json.js';
import type { RefusalCode } from './refusal.js';

export type Sender = 'model' | 'app';
export type Caller = Sender | 'step' | 'validator';

/** The names that a project narrows its events to. */
export interface Names {
  readonly skill: string;
  readonly block: string;
  readonly tool: string;
  readonly response: string;
  readonly values: object;
}

export interface AnyNames extends Names {
  readonly values: JsonMap;
}

export interface Button<Values = JsonMap> {
  readonly title: string;
  readonly payload: string;
  /** For a `set:` payload: the `values` of the `set` command that the app sends when it is tapped. */
  readonly values?: Values;
}

export interface Said<N extends Names = AnyNames> {
  readonly type: 'said';
  /** `tool.<name>` for what a tool passed to `context.say`. */
  readonly response: N['response'] | `tool.${string}`;
  /** For the user, and the only place where a `pii` value can stand. `null` if the app words it. */
  readonly text: string | null;
  /** The text without its `pii` values, where it has any. */
  readonly masked?: string;
  readonly buttons: readonly Button<N['values']>[];
  readonly metadata?: JsonMap;
}

export interface OfTool<N extends Names> {
  readonly skill: N['skill'];
  readonly tool: N['tool'];
}

export interface OfBlock<N extends Names> {
  readonly skill: N['skill'];
  readonly block: N['block'];
}

export type ToolEvent<N extends Names = AnyNames> = OfTool<N> &
  (
    | { readonly type: 'tool_called'; readonly args: JsonMap; readonly by: Caller; readonly key: string }
    | { readonly type: 'tool_succeeded'; readonly key: string; readonly result: Json }
    | {
        readonly type: 'tool_failed';
        readonly key: string;
        readonly error: string;
        readonly result: Json;
        /** It threw or timed out, so it may have acted. */
        readonly unknown: boolean;
      }
    | { readonly type: 'confirmation_asked' }
    | { readonly type: 'confirmation_answered'; readonly yes: boolean; readonly by: Sender }
    | { readonly type: 'confirmation_withdrawn' }
  );

export type BlockEvent<N extends Names = AnyNames> = OfBlock<N> &
  (
    | { readonly type: 'block_started' | 'block_completed' | 'block_paused' | 'block_resumed' | 'block_cancelled' }
    | { readonly type: 'block_failed'; readonly reason: string }
    | { readonly type: 'step_entered'; readonly step: string }
    | { readonly type: 'corrected'; readonly step: string }
  );

export type SkillEvent<N extends Names = AnyNames> = { readonly skill: N['skill'] } & (
  | { readonly type: 'skill_started' | 'skill_completed' | 'skill_paused' | 'skill_resumed' }
  | { readonly type: 'skill_cancelled' | 'skill_failed'; readonly reason: string }
  // The `values` of an `activate` that were found wanting only once its precondition had been resolved.
  | { readonly type: 'values_dropped'; readonly code: RefusalCode; readonly message: string }
);

export interface MemorySet {
  readonly type: 'memory_set';
  /** `<scope>.<entry>` */
  readonly entry: string;
  readonly value: Json;
  readonly by: Sender | 'step' | 'tool' | 'runtime';
}

export type Event<N extends Names = AnyNames> =
  | Said<N>
  | MemorySet
  | ToolEvent<N>
  | BlockEvent<N>
  | SkillEvent<N>
  | { readonly type: 'message_received' | 'session_started' | 'session_ended' };
