// Restate retries any error but a terminal one, and holds the conversation meanwhile. So what no retry can mend is
// terminal here, and leaves the state as it was.
import { type ObjectContext, type ObjectSharedContext, TerminalError } from '@restatedev/restate-sdk';
import { createSession, type RestoreOptions, restoreSession, type Session } from '../index.js';
import { isMap } from '../runtime/rules/json.js';
import { type Journal, SnapshotError } from '../runtime/session/index.js';
import type { Opening, TurnInput } from './types.js';

export const SNAPSHOT = 'snapshot';
export const HISTORY = 'history';

export function reject(errorCode: number, message: string): never {
  throw new TerminalError(message, { errorCode });
}

/** The body of a request is whatever was sent, and an empty one is `undefined`. */
export function fieldsOf<Input extends object>(input: Input | undefined): Partial<Input> {
  return isMap(input ?? {}) ? (input ?? {}) : reject(400, 'The body must be a JSON object.');
}

export function turnInput(fields: object): TurnInput {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  const isValid = ([key, value]: [string, unknown]): boolean =>
    key === 'command' ? isMap(value) : (key === 'message' || key === 'button') && typeof value === 'string';
  if (given.length <= 1 && given.every(isValid)) return Object.fromEntries(given);
  return reject(400, 'A turn takes one of `message` (text), `button` (text) and `command` (an object).');
}

/** The key is in the entry's name, so that a replay that has gone another way fails, and takes no other call's outcome. */
export function journalOf(context: ObjectContext): Journal {
  return ({ tool, key }, run) => context.run(`tool ${tool} ${key}`, run);
}

/** Without an `opening`, the conversation must exist. */
export async function sessionOf(
  context: ObjectSharedContext,
  options: RestoreOptions,
  opening?: Opening,
): Promise<Session> {
  const snapshot = await context.get<unknown>(SNAPSHOT);
  try {
    if (snapshot !== null) return restoreSession(snapshot, options);
    if (opening) return createSession({ ...options, id: context.key, memory: opening.memory ?? {} });
  } catch (thrown) {
    if (thrown instanceof TypeError && snapshot === null) reject(400, thrown.message);
    if (!(thrown instanceof SnapshotError)) throw thrown;
    const { code, message, skill, block, step } = thrown;
    const known = Object.entries({ code, skill, block, step }).filter((field): field is [string, string] => !!field[1]);
    throw new TerminalError(message, {
      errorCode: code === 'conflict' ? 409 : 422,
      metadata: Object.fromEntries(known),
    });
  }
  return reject(404, 'This conversation has not started.');
}
