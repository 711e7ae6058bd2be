// Runs the conversation on until it has to wait for someone.
import { fail, leave } from '../machine/moves.js';
import type { Step } from '../machine/plan.js';
import { takeOutcome } from '../machine/tool-steps.js';
import type { Call } from '../rules/scene.js';
import type { Work } from '../rules/set.js';
import { noteReturn, passedIn } from './behind.js';
import { followUp } from './lifecycle.js';
import { startSkill } from './start.js';
import { type Frame, type Run, tasksOf, topRun } from './state.js';
import { startBlock, stepBlock } from './stepper.js';
import { announceCancelled, cancel, complete, goOn, handOverProblem, pop, push } from './tasks.js';
import { planAt, skillOf, type Turn } from './turn.js';

/** `followUps` is off for a message, which is still to be answered. */
export function* runOn(turn: Turn, followUps: boolean): Work {
  const { state } = turn;
  for (let first = true; ; first = false) {
    const run = topRun(state);
    const frame = run?.frames.at(-1);
    if (!run) {
      if (!followUps || !turn.ended) return;
      followUp(turn, turn.ended);
    } else if (run.start) {
      yield* startSkill(turn, run, run.start, first);
    } else if (!frame) {
      if (!isFinished(turn, run)) return;
      complete(turn);
    } else if (frame.outcome) {
      leaveBlock(turn, run, frame);
    } else if (frame.waiting === 'tool') {
      const outcome = yield { skill: skillOf(turn, run), call: frame.pending as Call, memory: state.memory };
      stepBlock(turn, run, (scene) => takeOutcome(scene, outcome));
    } else if (frame.waiting === 'call') {
      handOver(turn, run, frame);
    } else {
      return;
    }
  }
}

/** For a skill with no block running. */
function isFinished(turn: Turn, run: Run): boolean {
  const { start, completeWhen, criteria } = skillOf(turn, run);
  if (start !== undefined) return true;
  return !criteria && !run.heldAtReset && !turn.state.pending && (completeWhen?.(turn.state.memory) ?? false);
}

function handOver(turn: Turn, run: Run, frame: Frame): void {
  const { kind, to, target } = planAt(turn, run, frame).step(frame.step) as Step<'call' | 'link'>;
  const skill = to === 'skill' ? skillOf(turn, { skill: target }) : undefined;
  const running = run.frames.some(({ block }) => block === target) ? `\`${target}\` is already running.` : undefined;
  const problem = skill ? handOverProblem(turn, skill) : running;
  if (problem) {
    stepBlock(turn, run, (scene) => fail(scene, problem));
    return;
  }

  const behind = kind === 'link' ? passedIn(run, skill ? run.frames : [frame], null) : undefined;
  if (kind === 'link') {
    stepBlock(turn, run, (scene) => leave(scene, 'linked'));
    run.frames = run.frames.slice(0, -1);
    if (skill) pop(turn, 'completed');
  }
  if (skill) push(turn, skill, { block: null, sets: [], resolving: false, behind });
  else startBlock(turn, run, target, behind);
}

function leaveBlock(turn: Turn, run: Run, frame: Frame): void {
  const { state } = turn;
  run.frames = run.frames.slice(0, -1);
  if (frame.outcome === 'failed') {
    // What follows is not to blame for the steps that this block used up.
    turn.steps = turn.runs = 0;
    cancel(turn, `Its block \`${frame.block}\` failed.`, 'failed');
  } else if (frame.step !== null && planAt(turn, run, frame).step(frame.step).kind === 'hangup') {
    for (const task of tasksOf(state)) announceCancelled(turn.events, task, 'The session ended.');
    state.phase = 'ended';
    state.active = null;
    state.paused = [];
    turn.events.push({ type: 'session_ended' });
  } else {
    const endsSkill = run.frames.length === 0 && skillOf(turn, run).start !== undefined;
    noteReturn(run, frame, endsSkill ? state.active?.runs.at(-2) : run);
    goOn(turn);
  }
}
