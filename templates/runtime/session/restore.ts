import { copy, isMap, type JsonMap, own } from '../rules/json.js';
import { type Memory, withScopes } from '../rules/memory.js';
import { fits } from '../rules/writes.js';
import { findPlan, type Project, scopesOf } from './project.js';
import { fingerprint, type SavedFrame, type SavedRun, type SavedTask, type Snapshot, VERSION } from './snapshot.js';
import type { Frame, Run, State, Task } from './state.js';

export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';
}

function reject(message: string): never {
  throw new SnapshotError(message);
}

function restoreFrame(project: Project, skill: string, { steps, ...saved }: SavedFrame): Frame {
  const plan = findPlan(project, skill, saved.block) ?? reject(`The block \`${skill}/${saved.block}\` is gone.`);
  let expected = plan.first ? [plan.first] : [];
  for (const [at, [id, print]] of steps.entries()) {
    const step = expected.find((next) => next.step === id);
    if (!step || fingerprint(plan, id, steps[at + 1]?.[0]) !== print) {
      reject(`The block \`${skill}/${saved.block}\` has changed at or before its step \`${id}\`.`);
    }
    expected = step.next;
  }
  const trail = steps.map(([id]) => id);
  return { ...saved, step: trail.pop() ?? null, trail, outcome: null };
}

function restoreMemory(project: Project, saved: Memory): Memory {
  const scopes = Object.entries(saved).flatMap(([name, values]): [string, JsonMap][] => {
    const scope = project.scopes.get(name);
    const restored = [...(scope?.byName.values() ?? [])].map((entry) => {
      const value = own(values, entry.name);
      if (value !== undefined && !fits(entry, value)) reject(`\`${entry.key}\` no longer fits its type.`);
      return [entry.name, value === undefined ? entry.initial : value];
    });
    return scope ? [[name, Object.fromEntries(restored)]] : [];
  });
  return Object.fromEntries(scopes);
}

export function restore(project: Project, given: unknown): State {
  if (!isMap(given) || given.version !== VERSION) reject(`This is not a snapshot of version ${VERSION}.`);
  const { version: _, ...saved } = copy(given) as unknown as Snapshot;
  let memory = restoreMemory(project, saved.memory);

  const restoreRun = (run: SavedRun): Run => {
    const skill = project.skills.get(run.skill) ?? reject(`The skill \`${run.skill}\` is gone.`);
    memory = withScopes(memory, scopesOf(project, skill));
    return { ...run, frames: run.frames.map((frame) => restoreFrame(project, run.skill, frame)) };
  };
  const restoreTask = ({ lifecycle, runs }: SavedTask): Task => ({ lifecycle, runs: runs.map(restoreRun) });
  const active = saved.active && restoreTask(saved.active);
  const paused = saved.paused.map(restoreTask);
  return { ...saved, memory, active, paused };
}
