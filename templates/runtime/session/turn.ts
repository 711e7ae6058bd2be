import type { Budget } from '../machine/context.js';
import type { Plan, Step } from '../machine/plan.js';
import type { Event } from '../rules/events.js';
import { own } from '../rules/json.js';
import type { Memory } from '../rules/memory.js';
import type { Scene } from '../rules/scene.js';
import type { Skill } from '../rules/skill.js';
import { findPlan, type Project, scopesOf } from './project.js';
import { type Frame, type Run, type State, type Task, topRun } from './state.js';

/** A conversation, to be looked at. */
export interface Standing {
  readonly project: Project;
  readonly state: State;
}

/** One command at work on its draft of the state. */
export interface Turn extends Standing, Budget {
  readonly events: Event[];
  /** A task that has just ended, which a lifecycle skill may follow. */
  ended: { readonly task: Task; readonly completed: boolean } | null;
}

/** For ids in the state, which always exist. */
export function skillOf({ project }: Standing, run: Pick<Run, 'skill'>): Skill {
  return project.skills.get(run.skill) as Skill;
}

export function planAt({ project }: Standing, run: Run, frame: Pick<Frame, 'block'>): Plan {
  return findPlan(project, run.skill, frame.block) as Plan;
}

export function activeSkill(standing: Standing): Skill | undefined {
  const run = topRun(standing.state);
  return run && skillOf(standing, run);
}

export function waitingStep(standing: Standing): Step | undefined {
  const run = topRun(standing.state);
  const frame = run?.frames.at(-1);
  return run && frame && planAt(standing, run, frame).step(frame.step);
}

export function sceneOf({ state, events }: Turn, skill: Skill): Scene<State> {
  return { skill, state, events };
}

/** What the conditions of a skill that may never have run can read. */
export function memoryFor({ project, state }: Standing, skill: Skill): Memory {
  return Object.fromEntries(
    scopesOf(project, skill).map(({ name, initial }) => [name, own(state.memory, name) ?? initial]),
  );
}
