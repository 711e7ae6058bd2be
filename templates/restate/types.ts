import type { ObjectContext, ObjectSharedContext } from '@restatedev/restate-sdk';
import type { Command, Event, RestoreOptions, Session, SessionOptions } from '../index.js';
import type { Remedy } from '../runtime/session/index.js';

export type Result = Awaited<ReturnType<Session['send']>>;

export interface Opening {
  /** Read only by the call that creates the conversation. */
  readonly memory?: SessionOptions['memory'];
}

/** The user's `message`, the payload of a tapped `button` or the app's `command`. With none, a turn only starts. */
export type TurnInput =
  | { readonly message: string; readonly button?: never; readonly command?: never }
  | { readonly button: string; readonly message?: never; readonly command?: never }
  | { readonly command?: Command; readonly message?: never; readonly button?: never };

/** Spread it into `generateTurn`. */
export type AgentInput = TurnInput & {
  readonly session: Session;
  /** What the agent returned the turn before. Only the agent knows its type. */
  readonly history: readonly never[];
  /** Put each model call in this, and anything else that could come out differently in a replay. */
  readonly journal: <Answer>(ask: () => Promise<Answer>) => Promise<Answer>;
};

export interface AgentTurn {
  readonly history: readonly unknown[];
  readonly events: readonly Event[];
}

export interface Audit {
  readonly conversation: string;
  /** The same each time that these events are given. */
  readonly invocation: string;
  readonly events: readonly Event[];
}

export interface ConversationOptions<Name extends string, Turn extends AgentTurn>
  extends Omit<RestoreOptions, 'journal'> {
  readonly name: Name;
  /** Plays a `turn`, as in `(input) => generateTurn({ ...input, model })`. */
  readonly agent?: (input: AgentInput) => Promise<Turn>;
  /** Stores a call's events before it is answered. It is tried until it succeeds, so it can run twice. */
  readonly audit?: (audit: Audit) => unknown;
}

export type Handlers<Turn> = {
  readonly start: (context: ObjectContext, input: Opening) => Promise<Result>;
  readonly message: (context: ObjectContext, input: { readonly text: string }) => Promise<Result>;
  readonly send: (
    context: ObjectContext,
    input: { readonly command: Command; readonly by?: 'model' | 'app' },
  ) => Promise<Result>;
  readonly turn: (context: ObjectContext, input: TurnInput & Opening) => Promise<Omit<Turn, 'history'>>;
  /** Settles this conversation's conflicts. The next `start` or `turn` runs a task that is to restart. */
  readonly recover: (context: ObjectContext, input: { readonly remedy: Remedy }) => Promise<void>;
  /** Deletes the state. Never use the key again: its tools would get the keys that they had before. */
  readonly forget: (context: ObjectContext) => Promise<void>;
  readonly view: (context: ObjectSharedContext) => Promise<ReturnType<Session['view']>>;
};
