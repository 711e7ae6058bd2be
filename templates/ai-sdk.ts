// Plays this project's conversations with any model of the Vercel AI SDK, version 6 or 7.
import * as loop from './ai-sdk/index.js';
import type { Command, Event, Session } from './index.js';
import { project } from './project.js';

export type { Answer, Failure, History, ModelJournal, Reply, Settings, Usage } from './ai-sdk/index.js';

export type TurnOptions = loop.TurnOptions<Session, Command>;
export type StreamOptions = loop.StreamOptions<Session, Command>;
export type Turn = loop.Turn<Event>;
export type TurnStream = loop.TurnStream<Event>;

/**
 * Takes the user's `message`, a tapped `button` or the app's `command`, and runs until it is the user's turn again.
 * Starts the session if that is still to do. Whatever the model or its provider does, this resolves.
 */
export function generateTurn(options: TurnOptions): Promise<Turn> {
  return loop.generateTurn(project, options as unknown as loop.TurnOptions) as Promise<Turn>;
}

/** The same, with each reply given as soon as it is final. */
export function streamTurn(options: StreamOptions): TurnStream {
  return loop.streamTurn(project, options as unknown as loop.StreamOptions) as TurnStream;
}
