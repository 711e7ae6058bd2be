// A button acts as the app, and its payload comes from the user's device. So the history keeps the buttons that were
// shown, and a payload counts only if it is one of those and its question is still open.
import type { ModelMessage } from 'ai';
import type { Button } from '../runtime/rules/events.js';
import type { View } from '../runtime/session/index.js';
import type { History } from './types.js';

interface Shown {
  /** Where the conversation waited. */
  readonly at: string;
  readonly buttons: readonly Button[];
}

const placeOf = ({ skill, block, step, waiting }: View): string => JSON.stringify([skill, block, step, waiting]);

/** Marks the last message of a turn. Providers read only the options under their own name. */
export function withButtons(message: ModelMessage, view: View, buttons: readonly Button[]): ModelMessage {
  const skillc = JSON.parse(JSON.stringify({ at: placeOf(view), buttons } satisfies Shown));
  return { ...message, providerOptions: { ...message.providerOptions, skillc } };
}

export function findButton(history: History, view: View, payload: string): { button?: Button; open: boolean } {
  let open = true;
  for (let at = history.length - 1; at >= 0; at--) {
    const shown = history[at]?.providerOptions?.skillc as Shown | undefined;
    if (!shown) continue;
    open &&= shown.at === placeOf(view);
    const button = shown.buttons.find((each) => each.payload === payload);
    if (button) return { button, open };
    // Newer buttons take the place of older ones.
    open &&= shown.buttons.length === 0;
  }
  return { open: false };
}
