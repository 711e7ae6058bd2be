import { fireTriggers } from '../rules/responses.js';
import type { StepScene } from './context.js';
import { end, fail, pass } from './moves.js';
import type { Common } from './plan.js';
import { enter, KINDS } from './steps.js';
import { attempt } from './tool-steps.js';

type Act = (scene: StepScene, params: Common) => void;

const ACTIONS: Record<string, Act> = {
  begin: (scene) => {
    const { skill, plan, state, events } = scene;
    events.push({ type: 'block_started', skill: skill.id, block: plan.block });
    state.holding = fireTriggers(scene, state.holding);
  },
  run: attempt,
  pass,
  fail: (scene) => fail(scene, 'No branch can be taken.'),
  end,
};
for (const kind of KINDS) ACTIONS[kind] = (scene, { step }) => enter(scene, scene.plan.step(step));

/** The actions that generated machines name. `bind` gives each a scene: an actor's is a copy, a session's its draft. */
export function bindActions<Action>(bind: (act: Act) => Action): Record<string, Action> {
  return Object.fromEntries(Object.entries(ACTIONS).map(([name, act]) => [name, bind(act)]));
}
