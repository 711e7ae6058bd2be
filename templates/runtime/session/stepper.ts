// Steps the generated machines from plain frames. No actor is kept for a block, so a session is only its data.
import { type AnyActorScope, type AnyMachineSnapshot, type AnyStateMachine, createActor, fromTransition } from 'xstate';
import { bindActions } from '../machine/actions.js';
import { FROM_SESSION } from '../machine/block.js';
import { AT_START, type Context, createContext, type StepScene } from '../machine/context.js';
import type { Common, Plan } from '../machine/plan.js';
import type { Event } from '../rules/events.js';
import type { Frame, Run } from './state.js';
import { planAt, type Turn } from './turn.js';

/** The events of the command that is being run. Stepping is synchronous, so there is only ever one. */
let events: Event[];

let lent: AnyActorScope | undefined;

/** `machine.transition` needs an actor's scope. One idle actor lends its own, with actions that run at once. */
function scope(): AnyActorScope {
  if (!lent) {
    const lender = fromTransition((state: null, _, own) => {
      lent = { ...own, actionExecutor: ({ exec, info, params }) => exec?.(info, params) };
      return state;
    }, null);
    createActor(lender).start().send({ type: 'lend' });
  }
  return lent as AnyActorScope;
}

interface Stepper {
  readonly machine: AnyStateMachine;
  /** The machine at each state, but for its context. */
  readonly snapshots: Map<string, AnyMachineSnapshot>;
}

const steppers = new WeakMap<Plan, Stepper>();

function stepperOf(plan: Plan): Stepper {
  let stepper = steppers.get(plan);
  if (!stepper) {
    // The context belongs to the command's draft, so it can be changed in place, without `assign` and `emit`.
    const actions = bindActions(
      (act) =>
        ({ context }: { context: Context }, params: Common) =>
          act({ skill: plan.skill, plan, state: context, events }, params),
    );
    stepper = { machine: plan.machine.provide({ actions }), snapshots: new Map() };
    steppers.set(plan, stepper);
  }
  return stepper;
}

const PROCEED = { type: 'proceed' };
const JUMP = { type: 'jump' };

/** Follows what the actions have allowed, and takes what they changed back into the turn. */
function runOut(turn: Turn, run: Run, plan: Plan, from: AnyMachineSnapshot, behind: Frame['behind']): Frame {
  const context: Context = from.context;
  let snapshot = from;
  // XState rests once a transition leaves its snapshot as it was, which one from a step to itself does here.
  for (let entered = turn.steps; snapshot.status === 'active'; ) {
    const step = plan.step(context.step);
    const looped = context.steps > entered && step?.next.includes(step);
    if (!context.done && context.jump === null && !looped) break;
    entered = context.steps;
    snapshot = snapshot.machine.transition(snapshot, context.jump === null ? PROCEED : JUMP, scope());
  }
  if (snapshot.status === 'error') throw snapshot.error;

  const { state } = turn;
  state.memory = context.memory;
  state.returned = context.returned;
  state.unsettled = context.unsettled;
  turn.steps = context.steps;
  turn.runs = context.runs;
  run.holding = context.holding;
  const { step, waiting, trail, unknown, outcome, pending, heard } = context;
  return { block: plan.block, behind, step, waiting, trail, unknown, outcome, pending, heard };
}

/** Runs a block on top of those that are running, until it waits or ends. */
export function startBlock(turn: Turn, run: Run, block: string, behind?: Frame['behind']): void {
  const plan = planAt(turn, run, { block });
  const input = { [FROM_SESSION]: createContext(turn.state, AT_START, run.holding, turn) };
  events = turn.events;
  run.frames = [
    ...run.frames,
    runOut(turn, run, plan, stepperOf(plan).machine.getInitialSnapshot(scope(), input), behind),
  ];
  if (!run.entered.includes(block)) run.entered = [...run.entered, block];
}

/** Applies one of the machine's own actions to the innermost block, and lets the machine run on from there. */
export function stepBlock(turn: Turn, run: Run, act: (scene: StepScene) => void): void {
  const frame = run.frames.at(-1) as Frame;
  const plan = planAt(turn, run, frame);
  const context = createContext(turn.state, frame, run.holding, turn);
  events = turn.events;
  act({ skill: plan.skill, plan, state: context, events });

  const { machine, snapshots } = stepperOf(plan);
  const value = plan.step(frame.step).state;
  const resting = snapshots.get(value) ?? machine.resolveState({ value, context: {} });
  snapshots.set(value, resting);
  const moved = machine.transition({ ...resting, context }, PROCEED, scope());
  run.frames = [...run.frames.slice(0, -1), runOut(turn, run, plan, moved, frame.behind)];
}
