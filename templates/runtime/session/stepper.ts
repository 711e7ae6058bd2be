// Steps the generated machines from plain frames. No actor is kept for a block, so a session is only its data.
import { type AnyActorScope, type AnyMachineSnapshot, createActor, fromTransition } from 'xstate';
import { FROM_SESSION } from '../machine/block.js';
import { AT_START, type Context, createContext, type StepScene } from '../machine/context.js';
import type { Event } from '../rules/events.js';
import type { Frame, Run } from './state.js';
import { planAt, type Turn } from './turn.js';

let lent: AnyActorScope | undefined;

/** `machine.transition` needs an actor's scope. One idle actor lends its own, with effects that act at once. */
function scopeFor(events: Event[]): AnyActorScope {
  if (!lent) {
    const lender = fromTransition((state: null, _, scope) => {
      lent = scope;
      return state;
    }, null);
    createActor(lender).start().send({ type: 'lend' });
  }
  return {
    ...(lent as AnyActorScope),
    defer: (effect) => effect(),
    emit: (event) => events.push(event),
    actionExecutor: ({ exec, info, params }) => exec?.(info, params),
  };
}

type Origin = Pick<Frame, 'block' | 'behind'>;

function toFrame(turn: Turn, run: Run, { block, behind }: Origin, snapshot: AnyMachineSnapshot): Frame {
  if (snapshot.status === 'error') throw snapshot.error;
  const context: Context = snapshot.context;
  const { state } = turn;
  state.memory = context.memory;
  state.returned = context.returned;
  state.unsettled = context.unsettled;
  turn.steps = context.steps;
  turn.runs = context.runs;
  run.holding = context.holding;
  const { step, waiting, trail, unknown, outcome, pending, heard } = context;
  return { block, behind, step, waiting, trail, unknown, outcome, pending, heard };
}

/** Runs a block on top of those that are running, until it waits or ends. */
export function startBlock(turn: Turn, run: Run, block: string, behind?: Frame['behind']): void {
  const { machine } = planAt(turn, run, { block });
  const input = { [FROM_SESSION]: createContext(turn.state, AT_START, run.holding, turn) };
  const snapshot = machine.getInitialSnapshot(scopeFor(turn.events), input);
  run.frames = [...run.frames, toFrame(turn, run, { block, behind }, snapshot)];
  if (!run.entered.includes(block)) run.entered = [...run.entered, block];
}

/** Applies one of the machine's own actions to the innermost block, and lets the machine run on from there. */
export function stepBlock(turn: Turn, run: Run, act: (scene: StepScene) => void): void {
  const frame = run.frames.at(-1) as Frame;
  const plan = planAt(turn, run, frame);
  const context = createContext(turn.state, frame, run.holding, turn);
  act({ skill: plan.skill, plan, state: context, events: turn.events });

  const { machine } = plan;
  const before = machine.resolveState({ value: plan.step(frame.step).state, context });
  const after = machine.transition(before, { type: context.jump === null ? 'proceed' : 'jump' }, scopeFor(turn.events));
  run.frames = [...run.frames.slice(0, -1), toFrame(turn, run, frame, after)];
}
