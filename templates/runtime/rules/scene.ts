import type { Caller, Event } from './events.js';
import type { JsonMap } from './json.js';
import type { Memory } from './memory.js';
import type { Skill } from './skill.js';

export interface Call {
  readonly tool: string;
  readonly args: JsonMap;
  readonly by: Caller;
  readonly key: string;
}

/** What outlasts every block of a conversation. */
export interface Ledger {
  readonly id: string;
  memory: Memory;
  /** How often each tool has returned. */
  returned: { readonly [tool: string]: number };
  /** The keys of calls whose outcome is unknown, which the same calls get again. */
  unsettled: { readonly [call: string]: string };
}

export interface Question {
  /** The call that waits for a confirmation or an outcome. */
  pending: Call | null;
  /** A message has come since the question was put. */
  heard: boolean;
}

/** What a rule works on: the skill that acts, a draft of the state, and the events so far. */
export interface Scene<State extends Ledger = Ledger> {
  readonly skill: Skill;
  readonly state: State;
  readonly events: Event[];
}
