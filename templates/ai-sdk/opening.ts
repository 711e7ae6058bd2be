// The app's part of a turn. No other file starts the session, reports a message or sends as the app.
import type { Event } from '../runtime/rules/events.js';
import type { Command } from '../runtime/session/commands.js';
import { shownButtons } from './buttons.js';
import { isUsersTurn } from './floor.js';
import { report, userText } from './history.js';
import type { Play } from './play.js';
import type { Failure } from './types.js';

export interface Opening {
  readonly events: readonly Event[];
  readonly needsModel: boolean;
  readonly failure?: Failure;
}

interface Input {
  readonly message?: string | undefined;
  readonly command?: Command | undefined;
  /** The title of the button that `command` stands for. */
  readonly tapped?: string;
}

function inputOf(play: Play): Input {
  const { message, command, button: payload } = play.options;
  // What comes from a request's JSON has `null` for a field that is left out.
  if (payload === undefined || payload === null) return { message: message ?? undefined, command };
  const { button, open } =
    [...shownButtons(play.history, play.view)].find((each) => each.button.payload === payload) ?? {};
  // A button that is out of date or was never shown has no more power than typing.
  if (!button?.values) return { message: payload };
  return open ? { command: { type: 'set', values: button.values }, tapped: button.title } : { message: button.title };
}

async function send(play: Play, { message, command }: Input, started: boolean): Promise<Event[] | Failure> {
  const { session } = play.options;
  if (message === undefined && !command) return [];
  if (message?.trim() === '') return { kind: 'refused', code: 'invalid_command', message: 'The message is empty.' };
  // A message that was written before the start's question is no answer to it.
  if (!command && started && ['collect', 'confirm'].includes(play.view.waiting)) return [];

  const result = await (command ? session.send(command, { by: 'app' }) : session.message(message ?? ''));
  if (result.ok) return play.take(result.events);
  const { code, message: reason } = result;
  return play.view.waiting === 'ended'
    ? { kind: 'ended', message: reason }
    : { kind: 'refused', code, message: reason };
}

/** Gives the app's input to the session, and puts it in the history with all that it set off. */
export async function open(play: Play): Promise<Opening> {
  const { project, options, history } = play;
  // Refused, and so without effect, in every turn but the first.
  const start = await options.session.start();
  const greeting = start.ok ? await play.take(start.events) : [];
  const input = inputOf(play);
  const sent = await send(play, input, start.ok);
  const failure = Array.isArray(sent) ? undefined : sent;
  const events = [...greeting, ...(Array.isArray(sent) ? sent : [])];

  const { view } = play;
  const message = failure ? undefined : input.message;
  const moved = events.some(({ type }) => /^(step|skill|tool|confirmation)_/.test(type));
  const isDue = (moved || input.tapped !== undefined) && !isUsersTurn(project, view, events);
  // A message is always read, even one that only passed a listen step: it may ask for something else.
  const needsModel = !failure && view.waiting !== 'ended' && (message !== undefined || isDue);

  const happened = report(events, !needsModel);
  const notes = [
    message === undefined && greeting.length > 1 && 'The conversation starts.',
    input.tapped !== undefined && `The user tapped ${JSON.stringify(input.tapped)}.`,
    input.command &&
      input.tapped === undefined &&
      (moved || play.hasSpoken) &&
      `The app sent \`${input.command.type}\`.`,
    input.tapped !== undefined && failure && `That was refused: ${failure.message}`,
    happened.length > 0 && JSON.stringify(happened),
  ].filter((note) => typeof note === 'string');
  const content = userText(message, notes);
  if (content) history.push({ role: 'user', content });
  return { events, needsModel, ...(failure && { failure }) };
}
