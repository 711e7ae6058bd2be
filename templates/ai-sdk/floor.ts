// Whose turn it is. The model is called only where the user would otherwise be left with nothing to answer.
import type { Event } from '../runtime/rules/events.js';
import { own } from '../runtime/rules/json.js';
import type { Project, View } from '../runtime/session/index.js';
import { findPlan } from '../runtime/session/project.js';
import type { Sent } from './batch.js';

/** The response that puts the confirmation which this event opens. */
export function confirmationOf(project: Project, event: Event | undefined): string | undefined {
  if (event?.type !== 'confirmation_asked') return undefined;
  return own(project.skills.get(event.skill)?.tools, event.tool)?.confirm?.ask;
}

function questionAt(project: Project, { skill, block, step }: View): string | undefined {
  const waiting = findPlan(project, skill ?? '', block ?? '')?.step(step ?? '');
  return waiting?.kind === 'collect' ? waiting.ask : undefined;
}

/** Whether a response had the last word, rather than a tool's result or a failure that nobody has explained. */
function endsInWords(events: readonly Event[]): boolean {
  const telling = events.filter(({ type }) => /^(said|tool_succeeded|tool_failed|skill_failed)$/.test(type));
  return telling.at(-1)?.type === 'said';
}

/** Whether the responses among `events` leave the conversation with the user. */
export function isUsersTurn(project: Project, view: View, events: readonly Event[]): boolean {
  const has = (response: string | undefined): boolean =>
    events.some((event) => event.type === 'said' && event.response === response);
  switch (view.waiting) {
    case 'ended':
      return true;
    case 'collect':
      return has(questionAt(project, view));
    case 'confirm':
      return has(confirmationOf(project, events.filter(({ type }) => type === 'confirmation_asked').at(-1)));
    case 'idle':
      // Only the model can lead back to a paused task.
      return view.paused.length === 0 && endsInWords(events);
    case 'listen':
    case 'failed':
    case 'declined':
      return endsInWords(events);
    default:
      return false;
  }
}

/** `spoke` is whether the model wrote to the user beside these calls. */
export function batchEndsTurn(project: Project, view: View, batch: readonly Sent[], spoke: boolean): boolean {
  if (view.waiting === 'ended') return true;
  const events: Event[] = [];
  for (const sent of batch) {
    if (!sent.ok || isUnanswered(sent.events)) return false;
    events.push(...sent.events);
  }
  const isFarewell =
    spoke && view.waiting === 'idle' && events.every(({ type }) => /_(completed|cancelled)$/.test(type));
  return isFarewell || isUsersTurn(project, view, events);
}

/** The model asked a tool for something, and no response has dealt with the result. */
function isUnanswered(events: readonly Event[]): boolean {
  return events.some((event) => event.type === 'tool_called' && event.by === 'model') && !endsInWords(events);
}
