import type { Event } from '../rules/events.js';
import { type Json, type JsonMap, toJson } from '../rules/json.js';
import { type Entry, type Memory, withScopes } from '../rules/memory.js';
import type { Call } from '../rules/scene.js';
import { fits } from '../rules/writes.js';
import type { Passed } from './behind.js';
import { type Change, misfit } from './changes.js';
import { conflictOf } from './conflicts.js';
import { type Conflict, malformed, SnapshotError } from './error.js';
import { earlyConsents, enteredNow, untrusted } from './origins.js';
import { type Project, scopesOf } from './project.js';
import { isAsked, isCallable, noteWithdrawn, type Restored, reset, restarted } from './recover.js';
import { checkShape, tasksIn } from './shape.js';
import type { SavedCall, SavedFrame, SavedPassed, SavedRun, SavedStep, SavedTask, Snapshot } from './snapshot.js';
import type { Frame, Run, State, Task } from './state.js';
import { announceCancelled } from './tasks.js';

/** Either way, a value in conflict goes back to its initial one. */
export type Remedy = 'restart' | 'cancel';

/** A function gives `undefined` for a conflict that should throw. */
export type OnConflict = Remedy | ((conflict: Conflict) => Remedy | undefined);

function json<T>(value: T): T {
  const copied = toJson(value, -4);
  return copied === undefined ? malformed('it holds a value that is not JSON') : (copied as T);
}

/** Entries that the project no longer has are carried along unseen, so that a rollback finds them again. */
function restoreMemory(project: Project, saved: Snapshot, losses: Map<Entry, Change>): Memory {
  const memory: Record<string, JsonMap> = { ...saved.memory };

  for (const name of Object.keys(memory)) {
    const scope = project.scopes.get(name);
    const values: Record<string, Json> = { ...scope?.initial, ...memory[name] };
    for (const key of Object.keys(values)) {
      const entry = scope?.byName.get(key);
      const value = json(values[key] as Json);
      const lost = entry && !fits(entry, value);
      if (lost) losses.set(entry, misfit(name, entry.key));
      values[key] = lost ? entry.initial : value;
    }
    memory[name] = values;
  }
  return memory;
}

const ids = (steps: readonly SavedStep[]): string[] => steps.map(([id]) => id);
const toPassed = ({ skill, block, steps, via }: SavedPassed): Passed => ({ skill, block, steps: ids(steps), via });

const toCall = ({ tool, args, by, key }: SavedCall): Call => ({ tool, args: json(args), by, key });

function toFrame(restored: Restored, run: SavedRun, saved: SavedFrame): Frame {
  const { block, steps, waiting, pending, heard, unknown } = saved;
  const trail = ids(steps);
  const step = trail.pop() as string;
  const behind = saved.behind.map(toPassed);
  const frame = {
    block,
    behind,
    step,
    waiting,
    trail,
    unknown,
    outcome: null,
    pending: pending && toCall(pending),
    heard,
  };
  if (!pending || isAsked(restored, run, pending)) return frame;
  noteWithdrawn(restored, run, pending);
  return { ...frame, waiting: 'blocked', pending: null, heard: false };
}

function toRun(restored: Restored, run: SavedRun): Run {
  const { skill, start, frames, entered, holding, heldAtReset } = run;
  return {
    skill,
    start: start && { ...json(start), behind: start.behind.map(toPassed) },
    frames: frames.map((frame) => toFrame(restored, run, frame)),
    entered: enteredNow(restored.project, skill, entered),
    holding: [...holding],
    heldAtReset,
  };
}

export function restore(project: Project, given: unknown, onConflict?: OnConflict): Restored {
  const saved = checkShape(given);
  const tasks = tasksIn(saved);
  const losses = new Map<Entry, Change>();
  let memory = restoreMemory(project, saved, losses);
  for (const { runs } of tasks) {
    for (const run of runs) {
      const skill = project.skills.get(run.skill);
      if (skill) memory = withScopes(memory, scopesOf(project, skill));
    }
  }

  const changes = [...losses.values()];
  const conflicts = tasks.map((task) => conflictOf(project, memory, changes, task, task !== saved.active));
  const strays = changes
    .filter(({ entry }) => !conflicts.some((conflict) => conflict?.entry === entry))
    .map((change): Conflict => ({ ...change, task: null }));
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
    pending: pending && toCall(pending),
    heard,
    active: null,
    paused: [],
  };
  const restored: Restored = { project, state, notices: saved.notices.map(json) as unknown as Event[] };
  for (const entry of losses.keys()) reset(restored, entry);

  const toTask = (task: SavedTask, at: number): Task | null => {
    const conflict = conflicts[at];
    if (!conflict) return { lifecycle: task.lifecycle, runs: task.runs.map((run) => toRun(restored, run)) };
    announceCancelled(restored.notices, task, conflict.message);
    return remedies[at] === 'restart' ? restarted(restored, task) : null;
  };
  state.paused = saved.paused.map(toTask).filter((task) => task !== null);
  state.active = saved.active && toTask(saved.active, saved.paused.length);

  for (const entry of untrusted(restored, saved.settable)) reset(restored, entry);
  for (const entry of earlyConsents(restored, saved.unasked)) reset(restored, entry);

  const top = saved.active?.runs.at(-1) as SavedRun;
  if (pending && !(isCallable(restored) && isAsked(restored, top, pending))) {
    noteWithdrawn(restored, top, pending);
    state.pending = null;
    state.heard = false;
  }
  return restored;
}
