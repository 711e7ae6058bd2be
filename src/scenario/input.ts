// Between the steps of a scenario and what a session takes.
import type { Command } from '../../templates/runtime/session/commands.js';
import type { Result, Session } from '../../templates/runtime/session/index.js';
import type { Input } from '../../templates/runtime/session/perform.js';
import type { Commands, ScenarioStep } from './scenario.js';

/** Absent for a step that only checks. */
export function inputOf(step: ScenarioStep): Exclude<Input, 'start'> | undefined {
  if (step.message !== undefined) return 'message';
  const command = commandOf(step);
  return command && { command, by: step.by ?? 'model' };
}

function commandOf(step: Commands): Command | undefined {
  const { activate, enter, set, call, confirm, cancel } = step;
  if (activate) return { type: 'activate', ...(typeof activate === 'string' ? { skill: activate } : activate) };
  if (enter) return { type: 'enter', block: enter };
  if (set) return { type: 'set', values: set };
  if (call) return { type: 'call', ...(typeof call === 'string' ? { tool: call } : call) };
  if (confirm !== undefined) return { type: 'confirm', yes: confirm };
  if (cancel) return { type: 'cancel', ...(cancel !== true && { skill: cancel }) };
  const type = (['advance', 'retry', 'complete'] as const).find((each) => step[each]);
  return type && { type };
}

/** Absent for a step that only checks. */
export function sendStep(session: Session, step: ScenarioStep): Promise<Result> | undefined {
  const input = inputOf(step);
  return input === 'message' ? session.message(step.message ?? '') : input && session.send(input.command, input);
}

/** The step that sends a command, in its shortest form. */
export function stepOf({ command, by }: Exclude<Input, string>): ScenarioStep {
  return { ...spell(command), ...(by === 'app' && { by }) };
}

function spell(command: Command): Commands {
  switch (command.type) {
    case 'activate': {
      const { skill, block, values } = command;
      return { activate: block || values ? { skill, ...(block && { block }), ...(values && { values }) } : skill };
    }
    case 'enter':
      return { enter: command.block };
    case 'set':
      return { set: command.values };
    case 'call':
      return { call: command.args ? { tool: command.tool, args: command.args } : command.tool };
    case 'confirm':
      return { confirm: command.yes };
    case 'cancel':
      return { cancel: command.skill ?? true };
    default:
      return { [command.type]: true };
  }
}
