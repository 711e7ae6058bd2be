import type { Event } from '../rules/events.js';
import { type Json, type JsonMap, toJson } from '../rules/json.js';
import { type Entry, type Memory, withScopes } from '../rules/memory.js';
import { fits } from '../rules/writes.js';
import type { Passed } from './behind.js';
import { misfit } from './changes.js';
import { conflictOf } from './conflicts.js';
import { type Conflict, malformed, SnapshotError } from './error.js';
import { type Project, scopesOf } from './project.js';
import { isCallable, noteCancelled, noteReset, type Restored, restarted } from './recover.js';
import { checkShape, tasksIn } from './shape.js';
import type { SavedFrame, SavedPassed, SavedRun, SavedStep, SavedTask } from './snapshot.js';
import type { Frame, Run, State, Task } from './state.js';

/** Either way, a value that no longer fits goes back to its initial one. */
export type Remedy = 'restart' | 'cancel';

/** A function gives `undefined` for a conflict that should throw. */
export type OnConflict = Remedy | ((conflict: Conflict) => Remedy | undefined);

function json<T>(value: T): T {
  const copied = toJson(value, -4);
  return copied === undefined ? malformed('it holds a value that is not JSON') : (copied as T);
}

/** Entries that the project no longer has are carried along unseen, so that a rollback finds them again. */
function restoreMemory(project: Project, saved: Memory, misfits: Entry[]): Memory {
  const memory: Record<string, JsonMap> = { ...saved };
  for (const name of Object.keys(saved)) {
    const scope = project.scopes.get(name);
    const values: Record<string, Json> = { ...scope?.initial, ...saved[name] };
    for (const key of Object.keys(values)) {
      const entry = scope?.byName.get(key);
      const value = json(values[key] as Json);
      const lost = entry && !fits(entry, value);
      if (lost) misfits.push(entry);
      values[key] = lost ? entry.initial : value;
    }
    memory[name] = values;
  }
  return memory;
}

const ids = (steps: readonly SavedStep[]): string[] => steps.map(([id]) => id);
const toPassed = ({ skill, block, steps, via }: SavedPassed): Passed => ({ skill, block, steps: ids(steps), via });

function toFrame({ block, steps, waiting, pending, heard, unknown, behind: passed }: SavedFrame): Frame {
  const trail = ids(steps);
  const step = trail.pop() as string;
  const behind = passed.map(toPassed);
  return { block, behind, step, waiting, trail, unknown, outcome: null, pending: json(pending), heard };
}

function toRun({ skill, start, frames, entered, holding, heldAtReset }: SavedRun): Run {
  return {
    skill,
    start: start && { ...json(start), behind: start.behind.map(toPassed) },
    frames: frames.map(toFrame),
    entered: [...entered],
    holding: [...holding],
    heldAtReset,
  };
}

export function restore(project: Project, given: unknown, onConflict?: OnConflict): Restored {
  const saved = checkShape(given);
  const tasks = tasksIn(saved);
  const misfits: Entry[] = [];
  let memory = restoreMemory(project, saved.memory, misfits);
  for (const { runs } of tasks) {
    for (const run of runs) {
      const skill = project.skills.get(run.skill);
      if (skill) memory = withScopes(memory, scopesOf(project, skill));
    }
  }

  const conflicts = tasks.map((task) => conflictOf(project, memory, misfits, task, task !== saved.active));
  const strays = misfits
    .filter(({ key }) => !conflicts.some((conflict) => conflict?.entry === key))
    .map(({ scope, key }): Conflict => ({ ...misfit(scope, key), task: null }));
  const all = [...conflicts, ...strays];
  const remedies = all.map((each) => each && (typeof onConflict === 'function' ? onConflict(each) : onConflict));
  const open = all.filter(
    (each, at): each is Conflict => !!each && remedies[at] !== 'restart' && remedies[at] !== 'cancel',
  );
  if (open.length > 0) throw new SnapshotError('conflict', open.map(({ message }) => message).join('\n'), open);

  const { id, phase, returned, unsettled, pending, heard } = saved;
  const state: State = {
    id,
    phase,
    memory,
    returned: { ...returned },
    unsettled: { ...unsettled },
    pending: json(pending),
    heard,
    active: null,
    paused: [],
  };
  const restored: Restored = { project, state, notices: saved.notices.map(json) as unknown as Event[] };
  for (const entry of misfits) noteReset(restored, entry);

  const toTask = (task: SavedTask, at: number): Task | null => {
    const conflict = conflicts[at];
    if (!conflict) return { lifecycle: task.lifecycle, runs: task.runs.map(toRun) };
    noteCancelled(restored, task, conflict.message);
    return remedies[at] === 'restart' ? restarted(restored, task) : null;
  };
  state.paused = saved.paused.map(toTask).filter((task) => task !== null);
  state.active = saved.active && toTask(saved.active, saved.paused.length);

  if (pending && !isCallable(restored)) {
    const { skill } = (saved.active as SavedTask).runs.at(-1) as SavedRun;
    restored.notices.push({ type: 'confirmation_withdrawn', skill, tool: pending.tool });
    state.pending = null;
    state.heard = false;
  }
  return restored;
}
