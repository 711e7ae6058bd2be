// An open question for consent is asked anew if its command has changed an entry that the question reads out. The
// runtime tells that from the command's events, so for these entries a write must be known to change them, or not.

import { readOut } from '../../../templates/runtime/machine/steps.js';
import type { Event } from '../../../templates/runtime/rules/events.js';
import { tasksOf } from '../../../templates/runtime/session/state.js';
import { planAt, type Standing, type Turn } from '../../../templates/runtime/session/turn.js';

export interface OpenConsent {
  readonly entry: string;
  readonly shown: readonly string[];
}

export function openConsents(standing: Standing): OpenConsent[] {
  const found: OpenConsent[] = [];
  for (const run of tasksOf(standing.state).flatMap(({ runs }) => runs)) {
    for (const frame of run.frames) {
      if (frame.waiting !== 'collect') continue;
      const plan = planAt(standing, run, frame);
      const step = plan.step(frame.step);
      if (step.kind !== 'collect') continue;
      const shown = readOut(plan.skill, step);
      if (shown.length > 0) found.push({ entry: step.entry, shown });
    }
  }
  return found;
}

export function changeOf(entry: string): Event {
  return { type: 'memory_set', entry, value: null, by: 'runtime' };
}

export function hasChanged(events: readonly Event[], key: string): boolean {
  return events.some((event) => event.type === 'memory_set' && event.entry === key);
}

/** Whether changing the entry would outdate a question that still stands. */
export function wouldOutdate({ events }: Turn, consents: readonly OpenConsent[], key: string): boolean {
  return consents.some(({ shown }) => shown.includes(key) && !shown.some((each) => hasChanged(events, each)));
}
