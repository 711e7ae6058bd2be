import { asRefusal } from '../rules/refusal.js';
import { fireTriggers, say } from '../rules/responses.js';
import type { Work } from '../rules/set.js';
import type { Skill } from '../rules/skill.js';
import { applySet, checkSet } from './set.js';
import type { Run, Start } from './state.js';
import { startBlock } from './stepper.js';
import { cancel, handOverProblem, push, startRefusal } from './tasks.js';
import { sceneOf, skillOf, type Turn } from './turn.js';

/**
 * Starts the skill that has been put on top or, if its precondition is unmet, the resolver first.
 * `refusable` says that nothing has run yet, so that bad values can still refuse the command that brought them.
 */
export function* startSkill(turn: Turn, run: Run, start: Start, refusable: boolean): Work {
  const { state, events } = turn;
  const skill = skillOf(turn, run);
  const { precondition } = skill;
  const unmet = precondition && !precondition.satisfied(state.memory);

  if (start.resolving) {
    const problem = unmet ? 'Its precondition is still unmet.' : startRefusal(turn, skill)?.message;
    if (problem) return cancel(turn, problem);
  } else if (unmet) {
    if (refusable) checkStartValues(turn, skill, start);
    const resolver = skillOf(turn, { skill: precondition.resolveWith });
    const problem = handOverProblem(turn, resolver);
    if (problem) return cancel(turn, problem);
    run.start = { ...start, resolving: true };
    return push(turn, resolver);
  }

  run.start = null;
  state.memory = { ...state.memory, [skill.id]: skill.scope.initial };
  run.heldAtReset = skill.completeWhen?.(state.memory) ?? false;
  events.push({ type: 'skill_started', skill: skill.id });
  yield* writeValues(turn, skill, start, refusable && !start.resolving);

  const scene = sceneOf(turn, skill);
  for (const response of skill.onActivate ?? []) say(scene, response);
  run.holding = fireTriggers(scene, run.holding);
  const block = start.block ?? skill.start;
  if (block !== undefined) startBlock(turn, run, block, start.behind);
}

/** Refuses now what would be refused if the skill started now, while the sender is still there to hear it. */
export function checkStartValues(turn: Turn, skill: Skill, { sets }: Start): void {
  const state = { ...turn.state, memory: { ...turn.state.memory, [skill.id]: skill.scope.initial } };
  for (const { values, by } of sets) checkSet({ project: turn.project, state }, skill, values, by);
}

function* writeValues(turn: Turn, skill: Skill, { sets }: Start, refusable: boolean): Work {
  const { state, events } = turn;
  for (const { values, by } of sets) {
    const { memory } = state;
    const { length } = events;
    try {
      yield* applySet(turn, checkSet(turn, skill, values, by));
    } catch (thrown) {
      if (refusable) throw thrown;
      const { code, message } = asRefusal(thrown);
      state.memory = memory;
      events.length = length;
      events.push({ type: 'values_dropped', skill: skill.id, code, message });
    }
  }
}
