// The skills that can act while the subject's run goes on, without being played in it.
import { type State, tasksOf } from '../../../templates/runtime/session/state.js';
import type { Skill } from '../../ir/index.js';
import { closure } from '../relations.js';
import type { World } from './world.js';

export interface Others {
  /** The subject's task. None of these can run elsewhere without ending it. */
  readonly held: readonly Skill[];
  readonly away: readonly Skill[];
}

/** For the only task that there is while moves are assumed. */
export function othersAt(world: World, state: State): Others {
  const ids = tasksOf(state).flatMap(({ runs }) => runs.map(({ skill }) => skill));
  const key = JSON.stringify(ids);
  const held = ids.flatMap((id) => world.facts.project.skills.get(id) ?? []);
  const others = world.others.get(key) ?? { held, away: awayFrom(world, held) };
  world.others.set(key, others);
  return others;
}

/** This leaves out a hidden skill that only the held ones can start, and the lifecycle skills that wait for no task to be left. */
function awayFrom({ facts: { project, relations }, cast }: World, held: readonly Skill[]): Skill[] {
  const skills = [...project.skills.values()];
  const lifecycle = skills.filter((skill) => skill.lifecycle);
  const startsAlone = (skill: Skill): boolean =>
    skill.lifecycle ? skill.lifecycle === 'continue_interrupted' : !skill.hidden || !relations.hasParent(skill);
  const roots = [
    ...skills.filter(startsAlone),
    ...relations.under(cast.subject),
    ...held.flatMap(relations.refersTo).filter((skill) => !cast.guests.includes(skill)),
    // These can outlast what started them, in a task that was paused before the run began.
    ...skills.flatMap(relations.linksTo),
    ...[...closure(lifecycle, relations.next)].flatMap(relations.refersTo),
  ];
  const isFree = (skill: Skill): boolean => !skill.disabled && !held.includes(skill);
  return [...closure(roots.filter(isFree), (skill) => relations.next(skill).filter(isFree))];
}
