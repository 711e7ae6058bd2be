// An `execute_tool` step: blocked, then perhaps a confirmation, then the run, then its outcome.
import { answer, gateRefusal, hold, prepare, type Request, request, rulesOf, withdraw } from '../rules/calls.js';
import type { Sender } from '../rules/events.js';
import { copy, type JsonMap } from '../rules/json.js';
import { maskMemory } from '../rules/mask.js';
import { type Memory, read } from '../rules/memory.js';
import { type Outcome, settle } from '../rules/outcome.js';
import { fireTriggers } from '../rules/responses.js';
import type { Call } from '../rules/scene.js';
import type { Context, StepScene } from './context.js';
import { fail, MAX_RUNS, pass } from './moves.js';
import type { Plan, Step } from './plan.js';

/** The calls that machines have asked for in this process. One that came out of a saved snapshot is not among them. */
export const requests = new WeakMap<Call, Request>();

const current = (plan: Plan, { step }: Context): Step<'execute'> => plan.step(step) as Step<'execute'>;

function argsOf(step: Step<'execute'>, memory: Memory): JsonMap {
  return step.args ? (copy(step.args(memory)) as JsonMap) : {};
}

/** Whether only its gate can be holding the step back. */
export function isReady(plan: Plan, context: Context): boolean {
  if (context.waiting !== 'blocked') return false;
  return current(plan, context).needs?.every((key) => read(context.memory, plan.skill.entry(key)) !== null) ?? true;
}

/** Takes back any question, and stands before the gate. */
export function standAtGate(scene: StepScene): void {
  withdraw(scene);
  scene.state.waiting = 'blocked';
}

/** Starts the step over. If it has a gate, the machine's guard for that takes it from here. */
export function startOver(scene: StepScene): void {
  const { skill, plan, state } = scene;
  standAtGate(scene);
  if (!rulesOf(skill, current(plan, state).tool).requires && isReady(plan, state)) attempt(scene);
}

export function attempt(scene: StepScene): void {
  const { plan, state } = scene;
  const step = current(plan, state);
  // The guard has checked this, but `provide()` can replace a guard.
  const closed = gateRefusal(scene, step.tool);
  if (closed) {
    fail(scene, closed.message);
    return;
  }
  const call = prepare(scene, step.tool, argsOf(step, state.memory), 'step');
  if (hold(scene, call)) state.waiting = 'confirm';
  else run(scene, call);
}

export function confirm(scene: StepScene, yes: boolean, by: Sender): void {
  const call = scene.state.pending as Call;
  answer(scene, call, yes, by);
  if (yes) run(scene, call);
  else scene.state.waiting = 'declined';
}

function run(scene: StepScene, call: Call): void {
  const { skill, plan, state } = scene;
  if (++state.runs > MAX_RUNS) {
    fail(scene, `It ran more than ${MAX_RUNS} tools in one command.`);
    return;
  }
  state.waiting = 'tool';
  const shown = skill.pii.length ? argsOf(current(plan, state), maskMemory(skill.pii, state.memory)) : call.args;
  const asked = request(scene, call, shown);
  if (!state.inSession) requests.set(call, asked);
}

export function takeOutcome(scene: StepScene, outcome: Outcome): void {
  const { state } = scene;
  const failure = settle(scene, state.pending as Call, outcome);
  state.pending = null;
  state.unknown = failure?.unknown ?? false;
  state.holding = fireTriggers(scene, state.holding);
  if (failure) state.waiting = 'failed';
  else pass(scene);
}
