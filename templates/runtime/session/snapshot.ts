import type { Waiting } from '../machine/context.js';
import type { Plan } from '../machine/plan.js';
import { copy, own } from '../rules/json.js';
import type { Call } from '../rules/scene.js';
import type { Project } from './project.js';
import type { Frame, Run, State, Task } from './state.js';
import { planAt } from './turn.js';

export const VERSION = 1;

export interface SavedFrame {
  readonly block: string;
  /** Each step passed and, last, the waiting one, with its fingerprint. */
  readonly steps: readonly (readonly [step: string, fingerprint: string])[];
  readonly waiting: Waiting;
  readonly pending: Call | null;
  readonly heard: boolean;
  readonly unknown: boolean;
}

export interface SavedRun extends Readonly<Omit<Run, 'frames'>> {
  readonly frames: readonly SavedFrame[];
}

export interface SavedTask {
  readonly lifecycle: string | null;
  readonly runs: readonly SavedRun[];
}

/** A conversation as plain JSON. It holds `pii` values unmasked. */
export interface Snapshot extends Readonly<Omit<State, 'active' | 'paused'>> {
  readonly version: number;
  readonly active: SavedTask | null;
  readonly paused: readonly SavedTask[];
}

/** Stands for the step without its wording and, if it was passed, for the branch that led on to `next`. */
export function fingerprint({ fingerprints, branches }: Plan, step: string, next: string | undefined): string {
  return (own(fingerprints, step) ?? '') + ((next !== undefined && own(own(branches, step), next)) || '');
}

function saveFrame(plan: Plan, { block, trail, step, waiting, pending, heard, unknown }: Frame): SavedFrame {
  const path = [...trail, step as string];
  const steps = path.map((id, at) => [id, fingerprint(plan, id, path[at + 1])] as const);
  return { block, steps, waiting: waiting as Waiting, pending, heard, unknown };
}

export function takeSnapshot(project: Project, state: State): Snapshot {
  const save = ({ lifecycle, runs }: Task): SavedTask => ({
    lifecycle,
    runs: runs.map((run) => ({
      ...run,
      frames: run.frames.map((frame) => saveFrame(planAt({ project, state }, run, frame), frame)),
    })),
  });
  return copy({
    version: VERSION,
    ...state,
    active: state.active && save(state.active),
    paused: state.paused.map(save),
  });
}
