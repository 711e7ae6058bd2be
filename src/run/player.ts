import type { History } from '../../templates/ai-sdk/types.js';
import type { Button } from '../../templates/runtime/rules/events.js';
import type { Command } from '../../templates/runtime/session/commands.js';
import type { Project, Session } from '../../templates/runtime/session/index.js';
import type { Console } from './console.js';
import type { Toolkit } from './toolkit.js';

/** A conversation in the terminal. */
export interface Stage {
  readonly console: Console;
  readonly project: Project;
  readonly session: Session;
  readonly toolkit: Toolkit;
  history: History;
}

/** Whoever takes the model's part: a model, or the author. Each method plays its input and shows what came of it. */
export interface Player {
  start(): Promise<void>;
  message(text: string): Promise<void>;
  tap(button: Button): Promise<void>;
  asApp(command: Command): Promise<void>;
  /** Only where the author plays. */
  asModel?(command: Command): Promise<void>;
  /** Whether a turn has failed. */
  readonly failed?: boolean;
}
