// What restoring changes, so that a conversation can go on under other skills. Nothing here runs or says anything:
// each change leaves a notice, which the next accepted command returns before its own events.

import { rulesOf } from '../rules/calls.js';
import type { Event } from '../rules/events.js';
import { own } from '../rules/json.js';
import { type Entry, withValue } from '../rules/memory.js';
import { memorySet } from '../rules/writes.js';
import { argumentsProblem } from './calls.js';
import { existsForModel, isInOrder, shownText } from './permissions.js';
import type { SavedCall, SavedRun, SavedTask } from './snapshot.js';
import { type Task, topRun } from './state.js';
import { startRefusal } from './tasks.js';
import { type Standing, skillOf } from './turn.js';

export interface Restored extends Standing {
  readonly notices: Event[];
}

export function reset({ state, notices }: Restored, entry: Entry): void {
  state.memory = withValue(state.memory, entry, entry.initial);
  notices.push(memorySet({ entry, value: entry.initial }, 'runtime'));
}

/** The task as one that has yet to start, unless its first skill is gone or cannot start. */
export function restarted(restored: Restored, { lifecycle, runs }: SavedTask): Task | null {
  const { project, state } = restored;
  const { skill: id, entry, start, entered } = runs[0] as SavedRun;
  const skill = project.skills.get(id);
  if (!skill || startRefusal(restored, skill)) return null;

  // A block that was picked is picked again, if anyone still may.
  const picked = start ? start.block : entered[0];
  const block = (skill.start !== undefined && entry !== null && picked !== entry && picked) || null;
  state.memory = { ...state.memory, [id]: skill.scope.initial };
  const again = { block: block && skill.openBlocks?.includes(block) ? block : null, sets: [], resolving: false };
  return { lifecycle, runs: [{ skill: id, start: again, frames: [], entered: [], holding: [], heldAtReset: false }] };
}

/** Whether the user has been asked the question that now stands before the tool. If none does, theirs is still open. */
export function isAsked(standing: Standing, run: SavedRun, { tool, question }: SavedCall): boolean {
  return (rulesOf(skillOf(standing, run), tool).confirm?.ask ?? question) === question;
}

export function noteWithdrawn({ notices }: Restored, { skill }: SavedRun, { tool }: SavedCall): void {
  notices.push({ type: 'confirmation_withdrawn', skill, tool });
}

/** Whether the call that the model or the app has held could still be made. A yes checks the gate by itself. */
export function isCallable(standing: Standing): boolean {
  const { pending } = standing.state;
  const run = topRun(standing.state);
  if (!pending || !run || run.start) return false;
  const { tool, args, by } = pending;
  const skill = skillOf(standing, run);
  if (argumentsProblem(skill, tool, args, by)) return false;
  if (by !== 'model') return own(skill.tools, tool) !== undefined;
  return existsForModel(skill, tool) && isInOrder(standing, run, shownText(standing), tool);
}
