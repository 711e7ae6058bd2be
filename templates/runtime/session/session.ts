import type { Event, Names, Sender } from '../rules/events.js';
import { randomId } from '../rules/hash.js';
import type { Memory } from '../rules/memory.js';
import type { Outcome } from '../rules/outcome.js';
import type { Call } from '../rules/scene.js';
import type { Command } from './commands.js';
import { Conversation } from './conversation.js';
import { createState, type Refused } from './perform.js';
import type { Project } from './project.js';
import { type OnConflict, restore } from './restore.js';
import type { Snapshot } from './snapshot.js';
import { openToolbox, type Toolbox, type ToolFunctions } from './toolbox.js';
import type { View } from './view.js';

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

function open<Types extends SessionTypes>(...parts: ConstructorParameters<typeof Conversation>): Session<Types> {
  return new Conversation(...parts) as unknown as Session<Types>;
}
