// The whole of a session as one pure function. Whoever calls it runs the tools.
import type { Event, Sender } from '../rules/events.js';
import { maskEvent, maskText, secretsOf } from '../rules/mask.js';
import { type Entry, type Memory, withScopes, withValues } from '../rules/memory.js';
import type { Outcome } from '../rules/outcome.js';
import { asRefusal, type RefusalCode, refuse } from '../rules/refusal.js';
import type { Work } from '../rules/set.js';
import { seeds } from '../rules/writes.js';
import { type Command, obey } from './commands.js';
import { runOn } from './flow.js';
import { startLifecycle } from './lifecycle.js';
import { findEntry, type Project, scopesWritten } from './project.js';
import { message } from './questions.js';
import { draftOf, type State } from './state.js';
import type { Turn } from './turn.js';

export type Input = 'start' | 'message' | { readonly command: Command; readonly by: Sender };

/** A message from while a tool ran, and so from before whatever that command went on to ask. */
export type Interjection = 'interjection';

export interface Refused {
  readonly ok: false;
  readonly code: RefusalCode;
  /** Worded for the model to act on. */
  readonly message: string;
}

export type Performed = { readonly ok: true; readonly events: Event[]; readonly state: State } | Refused;

export function createState(project: Project, id: string, given?: object): State {
  const writes = seeds((key) => findEntry(project, undefined, key), given);
  const memory = withValues(withScopes({}, [project.shared.memory, ...scopesWritten(project, writes)]), writes);
  return {
    id,
    phase: 'new',
    memory,
    returned: {},
    unsettled: {},
    pending: null,
    heard: false,
    active: null,
    paused: [],
  };
}

export function piiOf(project: Project, memory: Memory): Entry[] {
  return project.hasPii ? Object.keys(memory).flatMap((scope) => project.scopes.get(scope)?.pii ?? []) : [];
}

export function* play(turn: Turn, input: Input | Interjection): Work {
  const { state } = turn;
  if (state.phase === 'ended') refuse('not_available', 'The conversation has ended.');
  if (input === 'start') {
    if (state.phase === 'open') refuse('not_available', 'The session has already started.');
    state.phase = 'open';
    turn.events.push({ type: 'session_started' });
    startLifecycle(turn, 'session_start');
  } else if (state.phase === 'new') {
    refuse('not_available', 'The session has not started: the app must call start() first.');
  } else if (typeof input === 'string') {
    message(turn, input === 'message');
  } else {
    yield* obey(turn, input.command, input.by);
  }
  yield* runOn(turn, input === 'start' || typeof input === 'object');
}

/** Runs one input until the conversation has to wait. `before` is left as it is. */
export function* perform(project: Project, before: State, input: Input | Interjection): Work<Performed> {
  const turn: Turn = { project, state: draftOf(before), events: [], ended: null, steps: 0, runs: 0 };
  // A value is masked in all of a command's events, also in those from before it was written.
  const memories = [before.memory];
  try {
    const work = play(turn, input);
    for (let next = work.next(); !next.done; ) {
      const outcome = yield next.value;
      if (project.hasPii) memories.push(next.value.memory, withWrites(project, next.value.memory, outcome));
      next = work.next(outcome);
    }
  } catch (thrown) {
    const { code, message } = asRefusal(thrown);
    // A refusal may list all of an enum, and masking just the value that is held would give it away.
    const open = piiOf(project, before.memory).filter(({ values }) => !values);
    return { ok: false, code, message: maskText(message, secretsOf(open, memories)) };
  }
  const { state, events } = turn;
  const secrets = secretsOf(piiOf(project, state.memory), [...memories, state.memory]);
  return { ok: true, events: events.map((event) => maskEvent(event, secrets)), state };
}

function withWrites(project: Project, memory: Memory, { writes = {} }: Outcome): Memory {
  const known = Object.entries(writes).flatMap(([key, value]) => {
    const entry = findEntry(project, undefined, key);
    return entry ? { entry, value } : [];
  });
  return withValues(memory, known);
}
