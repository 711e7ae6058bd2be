import { read } from '../rules/memory.js';
import type { Skill } from '../rules/skill.js';
import { fits } from '../rules/writes.js';
import type { Lifecycle } from './project.js';
import type { Run } from './state.js';
import { cancelPaused, goOn, push, resume, startRefusal } from './tasks.js';
import { skillOf, type Turn } from './turn.js';

function skillFor({ project }: Turn, role: Lifecycle): Skill | undefined {
  const id = project.lifecycle?.[role];
  return id === undefined ? undefined : project.skills.get(id);
}

export function startLifecycle(turn: Turn, role: Lifecycle): void {
  const skill = skillFor(turn, role);
  if (!skill || startRefusal(turn, skill)) return;

  const top = role === 'continue_interrupted' && (turn.state.paused.at(-1)?.runs.at(-1) as Run);
  const name = top ? skillOf(turn, top).name : null;
  const entry = skill.find('interrupted_task_name');
  const values = name !== null && entry && fits(entry, name) ? { [entry.key]: name } : {};
  push(turn, skill, { block: null, sets: [{ values, by: 'app' }], resolving: false });
}

/** Decides what comes after the task that has just ended, with nothing active. */
export function followUp(turn: Turn, { task, completed }: NonNullable<Turn['ended']>): void {
  const { state } = turn;
  const offer = skillFor(turn, 'continue_interrupted');
  const latest = state.paused.at(-1);
  turn.ended = null;

  if (!offer || task.lifecycle !== offer.id) {
    if (latest) startLifecycle(turn, 'continue_interrupted');
    else if (task.lifecycle === null) startLifecycle(turn, 'completed');
    return;
  }

  const entry = offer.find('wants_to_resume');
  const wanted = completed && entry ? read(state.memory, entry) : null;
  if (latest && wanted === true) {
    resume(turn, latest);
    goOn(turn);
  } else if (latest && wanted === false) {
    cancelPaused(turn, latest, 'The user did not want to go on with it.');
  }
}
