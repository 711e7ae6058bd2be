// The ways out of a step. The machine's transitions do the moving; these tell it that it may.
import type { BlockOutcome, StepScene } from './context.js';

export const MAX_STEPS = 10_000;
export const MAX_RUNS = 100;

/** The step has done its work. */
export function pass({ state }: StepScene): void {
  state.done = true;
  state.waiting = null;
}

export function jump({ state }: StepScene, target: string): void {
  state.jump = target;
  state.done = false;
  state.waiting = state.pending = null;
}

/** Ends the block from wherever it stands. */
export function leave(scene: StepScene, outcome: BlockOutcome): void {
  scene.state.outcome = outcome;
  jump(scene, 'END');
}

export function fail(scene: StepScene, reason: string): void {
  const { skill, plan, state, events } = scene;
  events.push({ type: 'block_failed', skill: skill.id, block: plan.block, reason: `At \`${state.step}\`: ${reason}` });
  leave(scene, 'failed');
}

/** On reaching `END`. */
export function end({ skill, plan, state, events }: StepScene): void {
  state.outcome ??= 'completed';
  state.waiting = state.jump = null;
  if (state.outcome !== 'failed') events.push({ type: 'block_completed', skill: skill.id, block: plan.block });
}
