import type { generateText, LanguageModel, ModelMessage, TextPart, ToolCallPart } from 'ai';
import type { Button, Event } from '../runtime/rules/events.js';
import type { JsonMap } from '../runtime/rules/json.js';
import type { RefusalCode } from '../runtime/rules/refusal.js';
import type { Command } from '../runtime/session/commands.js';
import type { Session } from '../runtime/session/index.js';

/** What the model has seen and done, as plain JSON. Store it with the session's snapshot. */
export type History = readonly ModelMessage[];

export interface Reply {
  /** `skill` for a response, also a reworded one; `model` for its own words; `fallback` after a failure. */
  readonly from: 'skill' | 'model' | 'fallback';
  /** `null` for a response that the app words. */
  readonly text: string | null;
  readonly buttons: readonly Button[];
  readonly response?: string;
  readonly metadata?: JsonMap;
  readonly rephrased?: true;
}

/** `message` is for logs. The user gets the fallback line. */
export type Failure = { readonly message: string } & (
  | { readonly kind: 'provider'; readonly status?: number }
  | { readonly kind: 'empty' | 'aborted' | 'loop' | 'ended' }
  // The session did not take what the app sent.
  | { readonly kind: 'refused'; readonly code: RefusalCode }
);

export interface Usage {
  readonly modelCalls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface Turn<E = Event> {
  /** Show them all and in order, also after a failure: the session counts them as said. */
  readonly replies: readonly Reply[];
  readonly history: History;
  /** The audit trail. */
  readonly events: readonly E[];
  readonly usage: Usage;
  readonly failure?: Failure;
}

export interface TurnStream<E = Event> {
  readonly replies: AsyncIterable<Reply>;
  /** The turn runs to its end whether or not `replies` is read. */
  readonly turn: Promise<Turn<E>>;
}

export type Part = TextPart | ToolCallPart | (Omit<TextPart, 'type'> & { type: 'reasoning' });

/** How one model call ended, as plain JSON. */
export type Answer =
  | { readonly parts: readonly Part[]; readonly inputTokens: number; readonly outputTokens: number }
  | { readonly failure: Failure };

/**
 * Wraps each model call, to record its answer or to give a recorded one instead. With the session's own journal of
 * tool runs, and without an `abortSignal`, a turn replays exactly. What it throws is thrown by the turn.
 */
export type ModelJournal = (ask: () => Promise<Answer>) => Promise<Answer>;

type CallOptions = Parameters<typeof generateText>[0];
type Sampling = 'temperature' | 'topP' | 'topK' | 'presencePenalty' | 'frequencyPenalty' | 'seed' | 'reasoning';
type Transport = 'maxOutputTokens' | 'maxRetries' | 'timeout' | 'headers' | 'providerOptions';
type Telemetry = 'telemetry' | 'experimental_telemetry';

/** Passed to each model call. Which of these exist depends on the version of the AI SDK. */
export type Settings = Pick<CallOptions, keyof CallOptions & (Sampling | Transport | Telemetry)>;

type Input<C> =
  | { readonly message: string; readonly button?: never; readonly command?: never }
  | {
      /** The `payload` of the button that was tapped. */
      readonly button: string;
      readonly message?: never;
      readonly command?: never;
    }
  | {
      /** Sent as the app, so it must never come from the user or the model. */
      readonly command?: C;
      readonly message?: never;
      readonly button?: never;
    };

export type TurnOptions<S = Session, C = Command> = Input<C> & {
  readonly session: S;
  readonly model: LanguageModel;
  /** From the turn before. */
  readonly history?: History;
  /** What else the model should know now, such as today's date. */
  readonly context?: string;
  readonly settings?: Settings;
  /** Stops the model. A tool that is running finishes. */
  readonly abortSignal?: AbortSignal;
  /** The model calls after which a turn fails as a `loop`, apart from those that reword. 10 by default. */
  readonly maxModelCalls?: number;
  /** `false` says the responses with `metadata.rephrase` as they are written, which saves a model call each. */
  readonly rephrase?: boolean;
  readonly fallback?: string | ((failure: Failure) => string);
  readonly journal?: ModelJournal;
};

export type StreamOptions<S = Session, C = Command> = TurnOptions<S, C> & {
  /**
   * The model's words so far, for a preview that can be replaced; `''` takes the preview away. They are no reply yet:
   * a tool call may follow that puts a response before them, or proves them wrong.
   */
  readonly onDraft?: (text: string) => void;
};
