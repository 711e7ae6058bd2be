// The stack of skills: starting, completing, cancelling, pausing and resuming.

import { pass } from '../machine/moves.js';
import { recheck } from '../machine/steps.js';
import type { Event } from '../rules/events.js';
import { withScopes } from '../rules/memory.js';
import { Refusal } from '../rules/refusal.js';
import { fireTriggers } from '../rules/responses.js';
import type { Skill } from '../rules/skill.js';
import { scopesOf } from './project.js';
import { amend, copyTask, holds, type Run, type Start, type Task, topRun } from './state.js';
import { stepBlock } from './stepper.js';
import { memoryFor, type Standing, sceneOf, skillOf, type Turn } from './turn.js';

const PLAIN_START: Start = { block: null, sets: [], resolving: false };

export function startRefusal(standing: Standing, skill: Skill): Refusal | undefined {
  if (skill.disabled) return new Refusal('not_available', `\`${skill.id}\` is not available.`);
  if (!skill.requires || skill.requires(memoryFor(standing, skill))) return undefined;
  return new Refusal('gate_closed', `\`${skill.id}\` cannot start until this holds: ${skill.gate}`);
}

/** Why a `call`, a `link` or a precondition cannot hand over to the skill. */
export function handOverProblem(turn: Turn, skill: Skill): string | undefined {
  return holds(turn.state.active, skill.id)
    ? `\`${skill.id}\` is already running.`
    : startRefusal(turn, skill)?.message;
}

/** Puts a skill on top of the active task, or starts a task with it. `runOn` then starts the skill. */
export function push(turn: Turn, skill: Skill, start = PLAIN_START): void {
  const { project, state } = turn;
  const stale = state.paused.find((task) => holds(task, skill.id));
  if (stale) cancelPaused(turn, stale, 'It was started again.');
  state.memory = withScopes(state.memory, scopesOf(project, skill));
  state.active ??= {
    lifecycle: Object.values(project.lifecycle ?? {}).find((id) => id === skill.id) ?? null,
    runs: [],
  };
  state.active.runs.push({ skill: skill.id, start, frames: [], entered: [], holding: [], heldAtReset: false });
}

/** Lets the active skill go on, after a pause or after whatever ran on top of it has ended. */
export function goOn(turn: Turn): void {
  const run = topRun(turn.state);
  if (!run || run.start) return;
  run.holding = fireTriggers(sceneOf(turn, skillOf(turn, run)), run.holding);
  const frame = run.frames.at(-1);
  if (frame) stepBlock(turn, run, frame.waiting === 'call' ? pass : (scene) => recheck(scene, true));
}

/** As much of a run, live or saved, as its events name. */
interface Named {
  readonly skill: string;
  readonly frames: readonly { readonly block: string }[];
}

function announceBlocks(
  events: Event[],
  { skill, frames }: Named,
  type: `block_${'paused' | 'resumed' | 'cancelled'}`,
): void {
  for (const { block } of [...frames].reverse()) events.push({ type, skill, block });
}

/** Takes the active skill off its task. */
export function pop(turn: Turn, ending: 'completed' | 'cancelled' | 'failed', reason = ''): void {
  const run = turn.state.active?.runs.pop() as Run;
  const { skill } = run;
  announceBlocks(turn.events, run, 'block_cancelled');
  turn.events.push(
    ending === 'completed' ? { type: 'skill_completed', skill } : { type: `skill_${ending}`, skill, reason },
  );
}

/** Ends the task if its last skill has gone. Otherwise the skill below goes on. */
function returnOrEnd(turn: Turn, completed: boolean): void {
  const { state } = turn;
  if (state.active?.runs.length !== 0) {
    goOn(turn);
    return;
  }
  turn.ended = { task: state.active, completed };
  state.active = null;
}

export function complete(turn: Turn): void {
  pop(turn, 'completed');
  returnOrEnd(turn, true);
}

/** Cancels the active skill, and each one below that waits for it in a `call` or for its precondition. */
export function cancel(turn: Turn, reason: string, ending: 'cancelled' | 'failed' = 'cancelled'): void {
  pop(turn, ending, reason);
  for (let run = topRun(turn.state); run?.start || run?.frames.at(-1)?.waiting === 'call'; run = topRun(turn.state)) {
    pop(turn, 'cancelled', 'A skill that it called did not complete.');
  }
  returnOrEnd(turn, false);
}

export function announceCancelled(
  events: Event[],
  { runs }: { readonly runs: readonly Named[] },
  reason: string,
): void {
  for (const run of [...runs].reverse()) {
    announceBlocks(events, run, 'block_cancelled');
    events.push({ type: 'skill_cancelled', skill: run.skill, reason });
  }
}

export function cancelPaused(turn: Turn, task: Task, reason: string): void {
  const { state } = turn;
  state.paused = state.paused.filter((other) => other !== task);
  announceCancelled(turn.events, task, reason);
  if (!state.active) turn.ended = { task, completed: false };
}

/** Makes way for another task. A lifecycle task is not worth coming back to. */
export function setAside(turn: Turn): void {
  const { state } = turn;
  const task = state.active;
  if (!task) return;
  state.active = null;
  if (task.lifecycle) {
    announceCancelled(turn.events, task, 'Another skill was activated.');
    return;
  }
  for (const run of [...task.runs].reverse()) {
    announceBlocks(turn.events, run, 'block_paused');
    turn.events.push({ type: 'skill_paused', skill: run.skill });
  }
  state.paused = [...state.paused, task];
}

/** Makes a paused task the active one. The caller lets it go on. */
export function resume(turn: Turn, task: Task): void {
  const { state } = turn;
  state.paused = state.paused.filter((other) => other !== task);
  state.active = copyTask(task);
  for (const run of state.active.runs) {
    turn.events.push({ type: 'skill_resumed', skill: run.skill });
    announceBlocks(turn.events, run, 'block_resumed');
  }
  // Its question is about to be asked again, so nothing said before can answer it.
  const run = topRun(state);
  if (run?.frames.at(-1)?.waiting === 'collect') amend(run, { heard: false });
}
