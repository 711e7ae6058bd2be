// The commands that concern the waiting step, for a machine by itself and in a session.
import type { Sender } from '../rules/events.js';
import { refuse } from '../rules/refusal.js';
import type { StepScene } from './context.js';
import { pass } from './moves.js';
import type { Step } from './plan.js';
import { confirm, startOver } from './tool-steps.js';

export type StepCommand =
  { readonly type: 'confirm'; readonly yes: boolean } | { readonly type: 'advance' } | { readonly type: 'retry' };

const NEEDS = { confirm: 'an open confirmation', advance: 'an instructions step', retry: 'a failed or declined step' };

export function notNow({ type }: StepCommand): never {
  return refuse('not_available', `\`${type}\` needs ${NEEDS[type]}, and there is none.`);
}

/** Whether only its `complete_when` can end the step. */
export function isBinding(step: Step<'instruct'>): boolean {
  return step.until !== undefined && !step.optional;
}

export function takeCommand(scene: StepScene, command: StepCommand, by: Sender): void {
  const { waiting, step: id } = scene.state;
  if (command.type === 'confirm' && waiting === 'confirm') {
    confirm(scene, command.yes, by);
  } else if (command.type === 'retry' && (waiting === 'failed' || waiting === 'declined')) {
    startOver(scene);
  } else if (command.type === 'advance' && waiting === 'instructions') {
    const step = scene.plan.step(id) as Step<'instruct'>;
    if (isBinding(step)) refuse('gate_closed', `This step ends only when this holds: ${step.until}`);
    pass(scene);
  } else {
    notNow(command);
  }
}
