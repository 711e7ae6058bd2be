// Open questions, and the messages that can answer them.
import { pass } from '../machine/moves.js';
import { recheck } from '../machine/steps.js';
import { withdraw } from '../rules/calls.js';
import { amend, copyTask, type Task, topRun } from './state.js';
import { stepBlock } from './stepper.js';
import { sceneOf, skillOf, type Turn } from './turn.js';

/** Any command that changes something takes back an open confirmation, so that a yes is to what stands now. */
export function withdrawQuestion(turn: Turn): void {
  const run = topRun(turn.state);
  if (!run) return;
  const scene = sceneOf(turn, skillOf(turn, run));
  withdraw(scene);

  const frame = run.frames.at(-1);
  if (frame?.waiting !== 'confirm') return;
  withdraw({ ...scene, state: { ...turn.state, pending: frame.pending } });
  amend(run, { waiting: 'blocked', pending: null });
}

/** Checks the waiting step after a command that did not concern it. One whose question was withdrawn asks anew. */
export function recheckStep(turn: Turn): void {
  const run = topRun(turn.state);
  if (run?.frames.length) stepBlock(turn, run, (scene) => recheck(scene, false));
}

/** A no is reconsidered by speaking again, wherever the conversation has gone since. */
function afterMessage(task: Task): Task {
  const copy = copyTask(task);
  for (const run of copy.runs) {
    run.frames = run.frames.map((frame) => (frame.waiting === 'declined' ? { ...frame, heard: true } : frame));
  }
  return copy;
}

export function message(turn: Turn, answers: boolean): void {
  const { state, events } = turn;
  events.push({ type: 'message_received' });
  if (answers) {
    state.paused = state.paused.map(afterMessage);
    state.active &&= afterMessage(state.active);
  }

  const run = topRun(state);
  const waiting = run?.frames.at(-1)?.waiting;
  if (run && waiting === 'listen') {
    withdrawQuestion(turn);
    stepBlock(turn, run, pass);
  } else if (state.pending) {
    // It answers the confirmation, and not also a step's question from before.
    state.heard ||= answers;
  } else if (run && answers && (waiting === 'collect' || waiting === 'confirm')) {
    amend(run, { heard: true });
  } else if (waiting === 'blocked') {
    // Since the conversation was saved, a new version may have taken the gate away.
    recheckStep(turn);
  }
}
