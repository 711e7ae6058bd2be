// What each kind of step does when it is entered, and when it is looked at again.

import { own } from '../rules/json.js';
import { read } from '../rules/memory.js';
import { asRefusal } from '../rules/refusal.js';
import { entriesIn, fireTriggers, say } from '../rules/responses.js';
import { write } from '../rules/writes.js';
import type { StepScene } from './context.js';
import { fail, leave, MAX_STEPS, pass } from './moves.js';
import type { Kind, Step } from './plan.js';
import { startOver } from './tool-steps.js';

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
  execute: startOver,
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
  orFail(scene, () => (ON_ENTRY[step.kind] as (scene: StepScene, step: Step) => void)(scene, step));
}

/** A step that breaks a rule fails its block. The command that led here has done nothing wrong. */
function orFail(scene: StepScene, act: () => void): void {
  try {
    act();
  } catch (thrown) {
    fail(scene, asRefusal(thrown).message);
  }
}

/** Checks the waiting step after something has changed. `returning` asks an open question again. */
export function recheck(scene: StepScene, returning: boolean): void {
  const { waiting, step: id } = scene.state;
  const step = scene.plan.step(id);
  if (waiting === 'confirm' || waiting === 'blocked') startOver(scene);
  if (waiting !== 'collect' || step.kind !== 'collect') return;
  if (isOutdated(scene, step)) orFail(scene, () => ON_ENTRY.collect(scene, { ...step, always: true }));
  else collect(scene, step, returning);
}

/** If the step asks for consent, the other entries that its question reads out. */
export function readOut(skill: StepScene['skill'], { entry, ask }: Step<'collect'>): string[] {
  const variants = (ask !== undefined && skill.askOnly.has(entry) && own(skill.responses, ask)) || [];
  return variants.flatMap(({ text }) => entriesIn(text)).filter((key) => key !== entry);
}

/** Whether the step asks for consent, and this command has changed a value that its question read out. */
function isOutdated({ skill, events }: StepScene, step: Step<'collect'>): boolean {
  const shown = readOut(skill, step);
  return shown.length > 0 && events.some((event) => event.type === 'memory_set' && shown.includes(event.entry));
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

function remember(scene: StepScene, values: Step<'remember'>['values']): void {
  const { skill, state } = scene;
  write(
    scene,
    Object.entries(values).map(([key, value]) => ({ entry: skill.entry(key), value })),
    'step',
  );
  state.holding = fireTriggers(scene, state.holding);
}
