import { notNow, type StepCommand, takeCommand } from '../machine/commands.js';
import { clearAskOnly } from '../machine/corrections.js';
import { type Grammar, STEP_COMMANDS } from '../rules/command.js';
import type { Sender } from '../rules/events.js';
import type { JsonMap } from '../rules/json.js';
import { MASK } from '../rules/mask.js';
import { refuse } from '../rules/refusal.js';
import type { Work } from '../rules/set.js';
import { type Activate, activate } from './activate.js';
import { call, confirmHeld } from './calls.js';
import { mayEnter, reachable, shownText } from './permissions.js';
import { findPlan } from './project.js';
import { recheckStep, withdrawQuestion } from './questions.js';
import { checkSet, set } from './set.js';
import { holds, type Run, topRun } from './state.js';
import { startBlock, stepBlock } from './stepper.js';
import { cancel, cancelPaused, complete } from './tasks.js';
import { activeSkill, sceneOf, skillOf, type Turn } from './turn.js';

export type Command =
  | Activate
  | { readonly type: 'enter'; readonly block: string }
  | { readonly type: 'set'; readonly values: JsonMap }
  | { readonly type: 'call'; readonly tool: string; readonly args?: JsonMap }
  | StepCommand
  | { readonly type: 'complete' }
  | { readonly type: 'cancel'; readonly skill?: string };

export const COMMANDS: Grammar = {
  activate: { skill: 'string', block: 'string?', values: 'object?' },
  enter: { block: 'string' },
  call: { tool: 'string', args: 'object?' },
  ...STEP_COMMANDS,
  complete: {},
  cancel: { skill: 'string?' },
};

export function* obey(turn: Turn, command: Command, by: Sender): Work {
  const data = 'values' in command ? command.values : 'args' in command && command.args;
  if (data && by === 'model' && turn.project.hasPii && JSON.stringify(data).includes(MASK)) {
    refuse(
      'invalid_value',
      `${MASK} stands for a value that is hidden from you, and is no value itself. Leave it out.`,
    );
  }
  switch (command.type) {
    case 'activate':
      return yield* activate(turn, command, by);
    case 'set':
      return yield* set(turn, checkSet(turn, activeSkill(turn), command.values, by));
    case 'cancel':
      return cancelSkill(turn, command.skill, by);
    case 'enter':
      return enter(turn, activeRun(turn), command.block, by);
    case 'call':
      return yield* call(turn, activeRun(turn), command.tool, command.args ?? {}, by);
    case 'complete':
      return completeSkill(turn, activeRun(turn));
    default:
      return yield* answerStep(turn, activeRun(turn), command, by);
  }
}

function activeRun({ state }: Turn): Run {
  return topRun(state) ?? refuse('not_available', 'No skill is active. Activate one first.');
}

function enter(turn: Turn, run: Run, block: string, by: Sender): void {
  const skill = skillOf(turn, run);
  const plan = findPlan(turn.project, skill.id, block);
  if (!plan || (by === 'model' && !mayEnter(skill, run, shownText(turn), block))) {
    refuse('not_available', `There is no block \`${block}\` to enter now. Go on with what is asked of you.`);
  }
  if (run.frames.some((frame) => frame.block === block)) {
    refuse('not_available', `\`${block}\` is already running. Go on with its current step.`);
  }
  withdrawQuestion(turn);
  const ahead = [...reachable(turn, run, [...plan.steps.values()])];
  clearAskOnly(
    sceneOf(turn, skill),
    ahead.filter((step) => run.entered.includes(step.block)),
  );
  startBlock(turn, run, block);
}

function* answerStep(turn: Turn, run: Run, command: StepCommand, by: Sender): Work {
  const { state } = turn;
  const frame = run.frames.at(-1);
  const confirms = command.type === 'confirm';
  const question = confirms && state.pending ? state : frame;
  const asked = confirms ? state.pending || frame?.waiting === 'confirm' : frame?.waiting === 'declined';
  if (by === 'model' && asked && command.type !== 'advance' && !question?.heard) {
    refuse(
      'not_asked',
      `The user has not spoken since ${confirms ? 'the question' : 'saying no'}. Wait for the reply.`,
    );
  }

  if (confirms && state.pending) return yield* confirmHeld(turn, run, state.pending, command.yes, by);
  if (!frame) notNow(command);
  if (!confirms) withdrawQuestion(turn);
  stepBlock(turn, run, (scene) => takeCommand(scene, command, by));
}

function completeSkill(turn: Turn, run: Run): void {
  const { completeWhen, goal } = skillOf(turn, run);
  const frame = run.frames.at(-1);
  if (frame) refuse('out_of_order', `The block \`${frame.block}\` is still running. Finish its steps, or cancel.`);
  if (completeWhen?.(turn.state.memory) === false) {
    refuse('gate_closed', `\`${run.skill}\` is complete only when this holds: ${goal}`);
  }
  withdrawQuestion(turn);
  complete(turn);
}

function cancelSkill(turn: Turn, id: string | undefined, by: Sender): void {
  const { state } = turn;
  const reason = `The ${by} cancelled it.`;
  if (id === undefined || id === topRun(state)?.skill) {
    activeRun(turn);
    withdrawQuestion(turn);
    cancel(turn, reason);
    return;
  }
  const task = state.paused.find((paused) => holds(paused, id));
  if (!task)
    refuse(
      'not_available',
      `\`${id}\` is neither the active skill nor paused. Leave out \`skill\` to cancel the active one.`,
    );
  withdrawQuestion(turn);
  cancelPaused(turn, task, reason);
  recheckStep(turn);
}
