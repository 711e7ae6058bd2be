import type { Sender } from '../rules/events.js';
import type { JsonMap } from '../rules/json.js';
import { refuse } from '../rules/refusal.js';
import type { Work } from '../rules/set.js';
import type { Skill } from '../rules/skill.js';
import { mentions, shownText } from './permissions.js';
import { findPlan } from './project.js';
import { withdrawQuestion } from './questions.js';
import { checkSet, set } from './set.js';
import { checkStartValues } from './start.js';
import { holds } from './state.js';
import { push, resume, setAside, startRefusal } from './tasks.js';
import type { Turn } from './turn.js';

export interface Activate {
  readonly type: 'activate';
  readonly skill: string;
  readonly block?: string;
  readonly values?: JsonMap;
}

function unknown(id: string): never {
  return refuse('not_available', `There is no skill \`${id}\` to activate. Pick one of those that are offered.`);
}

export function* activate(turn: Turn, { skill: id, block, values = {} }: Activate, by: Sender): Work {
  const { project, state } = turn;
  const skill = project.skills.get(id) ?? unknown(id);
  if (block !== undefined) checkBlock(turn, skill, block, by);

  const sets = Object.keys(values).length > 0 ? [{ values, by }] : [];
  const paused = state.paused.find((task) => holds(task, id));
  if (paused) {
    withdrawQuestion(turn);
    setAside(turn);
    resume(turn, paused);
  }

  const run = state.active?.runs.find((each) => each.skill === id);
  if (run?.start) {
    // It still waits for its precondition, and its memory is yet to be reset.
    run.start = { ...run.start, sets: [...run.start.sets, ...sets] };
    checkStartValues(turn, skill, run.start);
  }
  if (run) return yield* set(turn, checkSet(turn, skill, run.start ? {} : values, by), paused !== undefined);

  const referred = mentions(shownText(turn), 'skills', id);
  if (by === 'model' && skill.hidden && !referred) unknown(id);
  const refusal = startRefusal(turn, skill);
  if (refusal) throw refusal;

  withdrawQuestion(turn);
  if (!referred || state.active?.lifecycle) setAside(turn);
  push(turn, skill, { block: block ?? null, sets, resolving: false });
}

function checkBlock({ project }: Turn, skill: Skill, block: string, by: Sender): void {
  const allowed = by === 'app' ? findPlan(project, skill.id, block) : skill.openBlocks?.includes(block);
  if (skill.start === undefined || !allowed) {
    refuse('not_available', `\`${skill.id}\` cannot start in \`${block}\`. Activate it without \`block\`.`);
  }
}
