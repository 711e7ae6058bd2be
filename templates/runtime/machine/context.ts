import type { Said } from '../rules/events.js';
import type { JsonMap } from '../rules/json.js';
import type { Memory } from '../rules/memory.js';
import type { Outcome } from '../rules/outcome.js';
import type { Call, Ledger, Question, Scene } from '../rules/scene.js';
import type { Plan } from './plan.js';

/** `tool` waits for the outcome of `pending`, and `call` for the session to run another block or skill. */
export type Waiting =
  'instructions' | 'collect' | 'listen' | 'blocked' | 'confirm' | 'tool' | 'failed' | 'declined' | 'call';

export type BlockOutcome = 'completed' | 'failed' | 'linked';

/** Where a block stands. */
export interface Position extends Question {
  step: string | null;
  waiting: Waiting | null;
  /** The steps passed. It is copied once for each event, and then grows in place. */
  trail: string[];
  /** The waiting step's tool threw or timed out, and has not returned since. */
  unknown: boolean;
  outcome: BlockOutcome | null;
}

/** What one command has used of its limits. */
export interface Budget {
  steps: number;
  runs: number;
}

export interface Context<M = Memory> extends Omit<Ledger, 'memory'>, Position, Budget {
  memory: M;
  /** The triggers whose conditions held when they were last checked. */
  holding: readonly string[];
  /** Without a session: what has been said since the app last acted, for a view that was not listening. */
  said: readonly Said[];
  /** The step has done its work, so that `next` may be followed. */
  done: boolean;
  /** The state to go to whatever `next` says: `END`, or where a correction starts again. */
  jump: string | null;
  /** A `set` whose validators are running, and what waited before it. */
  setting: {
    readonly values: JsonMap;
    readonly outcomes: readonly Outcome[];
    readonly waiting: Waiting | null;
    readonly pending: Call | null;
  } | null;
  readonly inSession: boolean;
}

export interface StepScene extends Scene<Context> {
  readonly plan: Plan;
}

export const AT_START: Position = {
  step: null,
  waiting: null,
  trail: [],
  unknown: false,
  outcome: null,
  pending: null,
  heard: false,
};

export function createContext(
  { id, memory, returned, unsettled }: Ledger,
  { step, waiting, trail, unknown, outcome, pending, heard }: Position,
  holding: readonly string[],
  /** Only a session brings one. */
  budget?: Budget,
): Context {
  return {
    id,
    memory,
    returned,
    unsettled,
    step,
    waiting,
    trail: [...trail],
    unknown,
    outcome,
    pending,
    heard,
    holding,
    steps: budget?.steps ?? 0,
    runs: budget?.runs ?? 0,
    said: [],
    done: false,
    jump: null,
    setting: null,
    inSession: budget !== undefined,
  };
}
