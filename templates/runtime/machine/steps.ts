// What each kind of step does when it is entered, and when it is looked at again.

import { read } from '../rules/memory.js';
import { asRefusal } from '../rules/refusal.js';
import { fireTriggers, say } from '../rules/responses.js';
import { write } from '../rules/writes.js';
import type { StepScene } from './context.js';
import { fail, leave, MAX_STEPS, pass } from './moves.js';
import type { Kind, Step } from './plan.js';
import { reopen } from './tool-steps.js';

const ON_ENTRY: { readonly [K in Kind]: (scene: StepScene, step: Step<K>) => void } = {
  instruct: ({ state }) => {
    state.waiting = 'instructions';
  },
  collect: (scene, step) => {
    if (step.always) remember(scene, { [step.entry]: null });
    collect(scene, step, true);
  },
  say: (scene, { response }) => {
    say(scene, response);
    pass(scene);
  },
  execute: reopen,
  remember: (scene, { values }) => {
    remember(scene, values);
    pass(scene);
  },
  call: (scene) => {
    if (scene.state.inSession) scene.state.waiting = 'call';
    else fail(scene, '`call` needs a session.');
  },
  link: (scene) => {
    if (scene.state.inSession) scene.state.waiting = 'call';
    else leave(scene, 'linked');
  },
  route: pass,
  listen: ({ state }) => {
    state.waiting = 'listen';
  },
  hangup: pass,
};

export const KINDS = Object.keys(ON_ENTRY) as Kind[];

export function enter(scene: StepScene, step: Step): void {
  const { skill, plan, state, events } = scene;
  if (state.step !== null) state.trail.push(state.step);
  const again = step.ways > 1 ? state.trail.indexOf(step.step) : -1;
  if (again >= 0) state.trail.length = again;
  state.step = step.step;
  state.done = state.unknown = false;
  state.jump = null;

  if (++state.steps > MAX_STEPS) {
    fail(scene, `It took more than ${MAX_STEPS} steps in one command.`);
    return;
  }
  events.push({ type: 'step_entered', skill: skill.id, block: plan.block, step: step.step });
  try {
    (ON_ENTRY[step.kind] as (scene: StepScene, step: Step) => void)(scene, step);
  } catch (thrown) {
    fail(scene, asRefusal(thrown).message);
  }
}

/** Checks the waiting step after something has changed. `returning` asks an open question again. */
export function recheck(scene: StepScene, returning: boolean): void {
  const { waiting, step: id } = scene.state;
  const step = scene.plan.step(id);
  if (waiting === 'collect') collect(scene, step as Step<'collect'>, returning);
  else if (waiting === 'confirm' || waiting === 'blocked') reopen(scene);
}

function collect(scene: StepScene, { entry, ask }: Step<'collect'>, asking: boolean): void {
  const { skill, state } = scene;
  if (read(state.memory, skill.entry(entry)) !== null) {
    pass(scene);
  } else if (asking) {
    state.waiting = 'collect';
    state.heard = false;
    say(scene, ask);
  }
}

/** All of the values or, if one breaks a write rule, none. */
function remember(scene: StepScene, values: Step<'remember'>['values']): void {
  const { skill, state, events } = scene;
  const trial = { skill, state: { ...state }, events: [] };
  for (const [key, value] of Object.entries(values)) write(trial, skill.entry(key), value, 'step');
  state.memory = trial.state.memory;
  for (const event of trial.events) events.push(event);
  state.holding = fireTriggers(scene, state.holding);
}
