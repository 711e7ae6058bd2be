import type { Position } from '../machine/context.js';
import type { Sender } from '../rules/events.js';
import type { JsonMap } from '../rules/json.js';
import type { Ledger, Question } from '../rules/scene.js';
import type { Passed } from './behind.js';

/** A running block: all that its machine needs to go on. */
export interface Frame extends Readonly<Position> {
  readonly block: string;
  readonly behind?: readonly Passed[] | undefined;
}

/** How a skill is to start, kept while its precondition is resolved. */
export interface Start {
  readonly block: string | null;
  /** The `values` of each `activate`. */
  readonly sets: readonly { readonly values: JsonMap; readonly by: Sender }[];
  readonly resolving: boolean;
  /** The blocks that linked to it. */
  readonly behind?: readonly Passed[] | undefined;
}

/** One run of a skill. */
export interface Run {
  readonly skill: string;
  /** `null` once it has started. */
  start: Start | null;
  /** Innermost last. */
  frames: readonly Frame[];
  /** The blocks that have run. */
  entered: readonly string[];
  /** The triggers whose conditions held when they were last checked. */
  holding: readonly string[];
  /** `complete_when` held before anything was done, so it cannot end the skill by itself. */
  heldAtReset: boolean;
}

export interface Task {
  /** The lifecycle skill that it began as. */
  readonly lifecycle: string | null;
  /** The active skill is last. */
  readonly runs: Run[];
}

/**
 * A conversation between two commands. Its own `pending` is a call by the model or the app that awaits a
 * confirmation; a step's is in its frame. A command changes only its own draft: see `draftOf`.
 */
export interface State extends Ledger, Question {
  phase: 'new' | 'open' | 'ended';
  active: Task | null;
  /** Oldest first. */
  paused: readonly Task[];
}

export function copyTask({ lifecycle, runs }: Task): Task {
  return { lifecycle, runs: runs.map((run) => ({ ...run })) };
}

/** A state whose own fields and active task can be changed without touching the original. */
export function draftOf(state: State): State {
  return { ...state, active: state.active && copyTask(state.active) };
}

export function topRun(state: State): Run | undefined {
  return state.active?.runs.at(-1);
}

export function topFrame(state: State): Frame | undefined {
  return topRun(state)?.frames.at(-1);
}

export function tasksOf({ active, paused }: State): readonly Task[] {
  return active ? [...paused, active] : paused;
}

export function holds(task: Task | null, skill: string): boolean {
  return task?.runs.some((run) => run.skill === skill) ?? false;
}

/** Changes the innermost frame of a run that belongs to a draft. */
export function amend(run: Run, change: Partial<Frame>): void {
  run.frames = run.frames.map((frame, at) => (at === run.frames.length - 1 ? { ...frame, ...change } : frame));
}
