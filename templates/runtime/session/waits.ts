// Tells the model what the conversation waits for.
import { isBinding } from '../machine/commands.js';
import type { Step } from '../machine/plan.js';
import { gateRefusal, rulesOf } from '../rules/calls.js';
import { read } from '../rules/memory.js';
import type { Skill } from '../rules/skill.js';
import { type Frame, topFrame } from './state.js';
import { activeSkill, type Standing, waitingStep } from './turn.js';

export function describeWait(standing: Standing): string {
  const { state } = standing;
  const skill = activeSkill(standing);
  const frame = topFrame(state);
  const step = waitingStep(standing);
  if (!skill) return '';
  if (state.pending) return confirmation(skill, state.pending.tool, state.heard);
  if (!frame || !step) return completion(skill);

  switch (step.kind) {
    case 'collect': {
      const meaning = step.description ?? skill.entry(step.entry).description;
      const asking = step.ask === undefined ? 'Ask the user for it' : 'The user has been asked';
      return `This step waits for \`${step.entry}\`${meaning ? ` (${meaning})` : ''}. ${asking}; set it from the answer.`;
    }
    case 'instruct':
      if (step.until === undefined) return 'When this step is done, advance.';
      return `This step ends when this holds: ${step.until}${isBinding(step) ? '' : '\nIt is optional: advance skips it.'}`;
    case 'execute':
      return toolStep(standing, skill, step, frame);
    default:
      return 'This step waits for the user to speak.';
  }
}

function confirmation(skill: Skill, tool: string, heard: boolean): string {
  const worded = rulesOf(skill, tool).confirm?.ask !== undefined;
  if (heard)
    return `\`${tool}\` runs only if the user agrees. If the reply is a clear yes or no, pass it on with confirm.`;
  return `\`${tool}\` runs only if the user agrees. ${worded ? 'The user has been asked' : 'Ask the user'}; wait for the reply.`;
}

function completion({ goal, criteria = [] }: Skill): string {
  const conditions = goal === undefined ? criteria : [goal, ...criteria];
  if (conditions.length === 0) return 'When there is nothing left to do here, complete the skill.';
  return `The skill is complete when:\n- ${conditions.join('\n- ')}`;
}

function toolStep({ state }: Standing, skill: Skill, { tool, needs = [] }: Step<'execute'>, frame: Frame): string {
  if (frame.waiting === 'confirm') return confirmation(skill, tool, frame.heard);
  if (frame.waiting === 'declined')
    return `The user declined \`${tool}\`. Retry only if they change their mind, or cancel.`;
  if (frame.waiting === 'failed')
    return `\`${tool}\` failed${frame.unknown ? ', and may have acted' : ''}. Retry, or cancel.`;
  const unset = needs.filter((key) => read(state.memory, skill.entry(key)) === null);
  const closed = gateRefusal({ skill, state, events: [] }, tool)?.message;
  return [closed, unset.length > 0 && `\`${tool}\` waits for: ${unset.join(', ')}.`].filter(Boolean).join('\n');
}
