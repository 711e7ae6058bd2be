import { parseCommand, unknownType } from '../rules/command.js';
import type { Event, Names, Sender } from '../rules/events.js';
import { randomId } from '../rules/hash.js';
import type { Memory } from '../rules/memory.js';
import type { Outcome } from '../rules/outcome.js';
import { Refusal } from '../rules/refusal.js';
import type { Call } from '../rules/scene.js';
import { COMMANDS, type Command } from './commands.js';
import { exposed } from './exposed.js';
import { createState, type Input, type Interjection, perform, type Refused } from './perform.js';
import type { Project } from './project.js';
import { type OnConflict, restore } from './restore.js';
import { type Snapshot, takeSnapshot } from './snapshot.js';
import { type State, topRun } from './state.js';
import { openToolbox, type Toolbox, type ToolFunctions } from './toolbox.js';
import { type View, view } from './view.js';

export interface SessionTypes extends Names {
  readonly memory: object;
  readonly command: object;
}

export interface LooseTypes {
  readonly skill: string;
  readonly block: string;
  readonly tool: string;
  readonly response: string;
  readonly values: Memory[string];
  readonly memory: Memory;
  readonly command: Command;
}

export type Result<N extends Names = LooseTypes> = { readonly ok: true; readonly events: Event<N>[] } | Refused;

export interface Session<Types extends SessionTypes = LooseTypes> {
  readonly id: string;
  /** As it stood after the last finished command. */
  readonly memory: Types['memory'];
  /** Begins the conversation or, after `onConflict`, the active task that is to restart. Refused otherwise. */
  start(): Promise<Result<Types>>;
  /** Reports that the user spoke. The text is not kept. */
  message(text: string): Promise<Result<Types>>;
  send(command: Types['command'], options?: { readonly by?: Sender }): Promise<Result<Types>>;
  view(): View<Types['skill'], Types['block'], Types['tool']>;
  snapshot(): Snapshot;
}

/** Wraps each run of a tool, to record its outcome or to give a recorded one instead. */
export type Journal = (call: Call & { readonly skill: string }, run: () => Promise<Outcome>) => Promise<Outcome>;

interface Options {
  readonly tools?: object;
  readonly journal?: Journal;
}

export interface RestoreOptions extends Options {
  readonly onConflict?: OnConflict;
}

export interface SessionOptions extends Options {
  readonly id?: string | undefined;
  readonly memory?: object;
}

const checked = new WeakMap<object, { project: Project; defined: ToolFunctions; toolbox: Toolbox }>();

/** Checking the app's tools takes a pass over them all, which a large project cannot afford at each turn. */
function toolboxOf(project: Project, defined: ToolFunctions, tools: object | undefined): Toolbox {
  const known = tools && checked.get(tools);
  if (known?.project === project && known.defined === defined) return known.toolbox;
  const toolbox = openToolbox(project, defined, tools as ToolFunctions);
  if (tools) checked.set(tools, { project, defined, toolbox });
  return toolbox;
}

export function create<Types extends SessionTypes = LooseTypes>(
  project: Project,
  defined: ToolFunctions,
  options: SessionOptions = {},
): Session<Types> {
  const id = String(options.id ?? '') || randomId();
  return open(
    toolboxOf(project, defined, options.tools),
    createState(project, id, options.memory),
    [],
    options.journal,
  );
}

export function reopen<Types extends SessionTypes = LooseTypes>(
  project: Project,
  defined: ToolFunctions,
  snapshot: unknown,
  options: RestoreOptions = {},
): Session<Types> {
  const toolbox = toolboxOf(project, defined, options.tools);
  const { state, notices } = restore(toolbox.project, snapshot, options.onConflict);
  return open(toolbox, state, notices, options.journal);
}

/** Does nothing, and so only lets the conversation run on. */
const RUN_ON: Input = { command: { type: 'set', values: {} }, by: 'app' };

/** Only restoring leaves a skill on top that has yet to start. */
const isRestarting = (state: State): boolean => Boolean(topRun(state)?.start);

function open<Types extends SessionTypes>(
  { project, run }: Toolbox,
  first: State,
  notices: Event[],
  journal: Journal | undefined,
): Session<Types> {
  let state = first;
  let queue: Promise<unknown> = Promise.resolve();
  let working = false;

  const drive = async (input: Input | Interjection): Promise<Result> => {
    const restarting = isRestarting(state);
    if (restarting && typeof input === 'object') {
      return { ok: false, code: 'not_available', message: 'A task is to restart: the app must call start() first.' };
    }
    const work = perform(project, state, restarting && input === 'start' ? RUN_ON : input);
    let next = work.next();
    working = true;
    try {
      while (!next.done) {
        const request = next.value;
        const outcome = journal
          ? journal({ ...request.call, skill: request.skill.id }, () => run(request))
          : run(request);
        next = work.next(await outcome);
      }
    } finally {
      working = false;
    }
    if (!next.value.ok) return next.value;
    state = next.value.state;
    const { events } = next.value;
    return { ok: true, events: notices.length > 0 ? [...notices.splice(0), ...events] : events };
  };

  const enqueue = (job: () => Result | Promise<Result>): Promise<Result> => {
    const result = queue.then(job, job);
    queue = result;
    return result;
  };

  const session: Session = {
    id: first.id,
    get memory() {
      return exposed(project, state.memory);
    },
    start: () => enqueue(() => drive('start')),
    message: () => {
      const input = working ? 'interjection' : 'message';
      return enqueue(() => drive(input));
    },
    send: (given, options) => {
      try {
        const input: Input = { command: parseCommand(COMMANDS, given), by: options?.by === 'app' ? 'app' : 'model' };
        return enqueue(() => drive(input));
      } catch (thrown) {
        const { code, message } = thrown instanceof Refusal ? thrown : unknownType(COMMANDS);
        return enqueue(() => ({ ok: false, code, message }));
      }
    },
    view: () => view({ project, state: isRestarting(state) ? { ...state, phase: 'new', active: null } : state }),
    snapshot: () => takeSnapshot({ project, state }, notices),
  };
  return session as unknown as Session<Types>;
}
