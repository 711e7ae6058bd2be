// Drives `perform` for an app: one input at a time, with real tools.
import { parseCommand, unknownType } from '../rules/command.js';
import type { Event } from '../rules/events.js';
import type { Memory } from '../rules/memory.js';
import type { Outcome } from '../rules/outcome.js';
import { Refusal } from '../rules/refusal.js';
import { COMMANDS } from './commands.js';
import { exposed } from './exposed.js';
import { type Input, type Interjection, perform } from './perform.js';
import type { Journal, Result, Session } from './session.js';
import { type Snapshot, takeSnapshot } from './snapshot.js';
import { type State, topRun } from './state.js';
import type { Toolbox } from './toolbox.js';
import { type View, view } from './view.js';

/** Does nothing, and so only lets the conversation run on. */
const RUN_ON: Input = { command: { type: 'set', values: {} }, by: 'app' };

/** Only restoring leaves a skill on top that has yet to start. */
const isRestarting = (state: State): boolean => Boolean(topRun(state)?.start);

/** Its methods are bound, so that they can be passed around. */
export class Conversation implements Session {
  readonly id: string;
  readonly #toolbox: Toolbox;
  readonly #journal: Journal | undefined;
  /** What restoring changed, for the next accepted command to return. */
  #notices: Event[];
  #state: State;
  #queue: Promise<unknown> = Promise.resolve();
  #working = false;

  constructor(toolbox: Toolbox, state: State, notices: Event[], journal: Journal | undefined) {
    this.id = state.id;
    this.#toolbox = toolbox;
    this.#state = state;
    this.#notices = notices;
    this.#journal = journal;
  }

  get memory(): Memory {
    return exposed(this.#toolbox.project, this.#state.memory);
  }

  readonly start = (): Promise<Result> => this.#enqueue('start');

  readonly message = (): Promise<Result> => this.#enqueue(this.#working ? 'interjection' : 'message');

  readonly send: Session['send'] = (given, options) => {
    try {
      return this.#enqueue({ command: parseCommand(COMMANDS, given), by: options?.by === 'app' ? 'app' : 'model' });
    } catch (thrown) {
      return this.#enqueue(thrown instanceof Refusal ? thrown : unknownType(COMMANDS));
    }
  };

  readonly view = (): View => {
    const [{ project }, state] = [this.#toolbox, this.#state];
    return view({ project, state: isRestarting(state) ? { ...state, phase: 'new', active: null } : state });
  };

  readonly snapshot = (): Snapshot =>
    takeSnapshot({ project: this.#toolbox.project, state: this.#state }, this.#notices);

  #enqueue(input: Input | Interjection | Refusal): Promise<Result> {
    const job = (): Promise<Result> => this.#drive(input);
    const result = this.#queue.then(job, job);
    this.#queue = result;
    return result;
  }

  async #drive(input: Input | Interjection | Refusal): Promise<Result> {
    if (input instanceof Refusal) return { ok: false, code: input.code, message: input.message };
    const toolbox = this.#toolbox;
    const journal = this.#journal;
    const notices = this.#notices;
    const state = this.#state;
    const restarting = isRestarting(state);
    if (restarting && typeof input === 'object') {
      return { ok: false, code: 'not_available', message: 'A task is to restart: the app must call start() first.' };
    }

    const work = perform(toolbox.project, state, restarting && input === 'start' ? RUN_ON : input);
    let next = work.next();
    this.#working = true;
    try {
      while (!next.done) {
        const request = next.value;
        const run = (): Promise<Outcome> => toolbox.run(request);
        next = work.next(await (journal ? journal({ ...request.call, skill: request.skill.id }, run) : run()));
      }
    } finally {
      this.#working = false;
    }
    if (!next.value.ok) return next.value;
    const { events } = next.value;
    this.#state = next.value.state;
    this.#notices = [];
    return { ok: true, events: notices.length > 0 ? [...notices, ...events] : events };
  }
}
