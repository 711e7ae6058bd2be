// Runs one move on the real runtime, as far as the next wait or the next tool that a step runs.
import type { Request } from '../../../templates/runtime/rules/calls.js';
import type { Event } from '../../../templates/runtime/rules/events.js';
import { withValue } from '../../../templates/runtime/rules/memory.js';
import type { Outcome } from '../../../templates/runtime/rules/outcome.js';
import { VALIDATOR, type Work } from '../../../templates/runtime/rules/set.js';
import { runOn } from '../../../templates/runtime/session/flow.js';
import { type Input, play } from '../../../templates/runtime/session/perform.js';
import { copyTask, type Run, type State, type Task, topFrame } from '../../../templates/runtime/session/state.js';
import type { Move } from './moves.js';
import { changeOf } from './read-out.js';
import { VALUES } from './stage.js';
import type { Trace } from './trace.js';
import { writeValues } from './values.js';
import { runtimeEntry, writesOfTool } from './world.js';

const SUCCESS: Outcome = {};
const FAILURE: Outcome = { result: { ok: false } };
const THROWN: Outcome = { thrown: 'It broke down.' };

/**
 * A validator that fails refuses its command. Outside a step, throwing differs from failing without a write only in
 * the next call's key.
 */
const OUTCOMES = { step: [SUCCESS, FAILURE, THROWN], model: [SUCCESS, FAILURE], app: [SUCCESS], validator: [SUCCESS] };

export function isAtTool(state: State): boolean {
  return topFrame(state)?.waiting === 'tool';
}

/** Throws the runtime's refusal, or `DEAD_END`. */
export function drive(trace: Trace, move: Move): void {
  const { turn } = trace;
  let { sending } = move;
  let resuming = isAtTool(turn.state);

  // Stopping at each step's tool keeps loops finite. It also starts the counts of steps and runs anew, so no proof
  // rests on those limits, which can only end a skill.
  const answer = (work: Work): void => {
    for (let next = work.next(); !next.done; ) {
      const request = next.value;
      if (request.call.by === 'step' && !resuming) return;
      resuming = false;
      if (request.call.tool === VALIDATOR + VALUES) {
        const now = sending ?? { mustChange: false };
        sending = undefined;
        trace.settle(now.correction?.slot.key);
        if (now.correction) forget(turn.events, now.correction.slot.key);
        answer(writeValues(trace, request.skill, now));
        next = work.next(SUCCESS);
      } else {
        next = work.next(runTool(trace, request));
      }
    }
  };

  move.prepare?.(trace);
  const { under } = move;
  if (under !== undefined) {
    trace.assumed = true;
    const run: Run = { skill: under, start: null, frames: [], entered: [], holding: [], heldAtReset: true };
    changeTask(turn.state, (runs) => [run, ...runs]);
  }
  if (move.work) answer(move.work(trace));
  const input = inputFor(trace, move);
  answer(input ? play(turn, input) : runOn(turn, true));
  if (under !== undefined) changeTask(turn.state, (runs) => runs.slice(1));
  trace.settle();
}

function inputFor({ world, turn: { state } }: Trace, { input, sending }: Move): Input | undefined {
  if (!sending?.correction || typeof input !== 'object' || !('values' in input.command)) return input;
  const { slot, from } = sending.correction;
  state.memory = withValue(state.memory, runtimeEntry(world, slot), from);
  return { ...input, command: { ...input.command, values: { [slot.key]: null, ...input.command.values } } };
}

/** The write that carried a correction is not among those that stand in its place. */
function forget(events: Event[], key: string): void {
  const at = events.findIndex((event) => event.type === 'memory_set' && event.entry === key);
  events[at] = changeOf(VALUES);
}

/** For the only task that there is while moves are assumed. */
function changeTask(state: State, change: (runs: Run[]) => Run[]): void {
  const changed = (task: Task): Task => ({ ...task, runs: change(copyTask(task).runs) });
  state.active &&= changed(state.active);
  state.paused = state.paused.map(changed);
}

function runTool(trace: Trace, { skill, call: { tool, args, by, key } }: Request): Outcome {
  trace.settle();
  trace.tell({ type: 'tool_called', skill: skill.id, tool, args, by, key });
  const outcome = trace.pick(OUTCOMES[by]);
  trace.add({ kind: 'outcome', tool, outcome });
  for (const change of outcome === THROWN ? [] : writesOfTool(trace.world, skill.id, tool)) {
    trace.add({ kind: 'write', change: trace.narrow(change).change, by: 'tool' });
  }
  return outcome;
}
