// A button acts as the app, and its payload comes from the user's device. So the history keeps the buttons that were
// shown, and a payload counts only if it is one of those and its question is still open.
import type { ModelMessage } from 'ai';
import type { Button, Event } from '../runtime/rules/events.js';
import type { View } from '../runtime/session/index.js';
import type { History } from './types.js';

interface Shown {
  /** Where the conversation waited. */
  readonly at: string;
  readonly buttons: readonly Button[];
}

const placeOf = ({ skill, block, step, waiting }: View): string => JSON.stringify([skill, block, step, waiting]);

/** Marks the last message of a turn. Providers read only the options under their own name. */
export function withButtons(message: ModelMessage, view: View, events: readonly Event[]): ModelMessage {
  const skillc = JSON.parse(JSON.stringify({ at: placeOf(view), buttons: buttonsOf(events) } satisfies Shown));
  return { ...message, providerOptions: { ...message.providerOptions, skillc } };
}

/** Newest first. `open` is whether the button's question still stands. */
export function* shownButtons(history: History, view: View): Generator<{ button: Button; open: boolean }> {
  const here = placeOf(view);
  let open = true;
  for (let at = history.length - 1; at >= 0; at--) {
    const shown = history[at]?.providerOptions?.skillc as Shown | undefined;
    if (!shown) continue;
    open &&= shown.at === here;
    for (const button of shown.buttons) yield { button, open };
    // Newer buttons take the place of older ones.
    open &&= shown.buttons.length === 0;
  }
}

/** Those of these events, but not of a question that the model went on to answer or to leave. */
function buttonsOf(events: readonly Event[]): Button[] {
  let buttons: Button[] = [];
  for (const event of events) {
    if (event.type === 'said') buttons.push(...event.buttons);
    const isAnswered = event.type === 'memory_set' && event.by === 'model';
    if (isAnswered || event.type === 'skill_paused' || event.type === 'skill_cancelled') buttons = [];
  }
  return buttons;
}
