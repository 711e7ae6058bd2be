// How a machine without a session takes events, all of which come from the app.
import { type Grammar, parseCommand, STEP_COMMANDS } from '../rules/command.js';
import type { Event } from '../rules/events.js';
import type { JsonMap } from '../rules/json.js';
import type { Outcome } from '../rules/outcome.js';
import { asRefusal, type Refusal, refuse } from '../rules/refusal.js';
import { checkValues, validate, type Work } from '../rules/set.js';
import { changes, write } from '../rules/writes.js';
import { type StepCommand, takeCommand } from './commands.js';
import type { Context, StepScene } from './context.js';
import { afterSet, findCorrection, overwritten } from './corrections.js';
import { pass } from './moves.js';
import { awaited, type Plan } from './plan.js';
import { requests, takeOutcome } from './tool-steps.js';

export type MachineCommand<Values = JsonMap> =
  | StepCommand
  | { readonly type: 'set'; readonly values: Values }
  | { readonly type: 'message'; readonly text?: string }
  | { readonly type: 'outcome'; readonly key: string; readonly outcome: Outcome };

export const GRAMMAR: Grammar = {
  ...STEP_COMMANDS,
  message: { text: 'string?' },
  outcome: { key: 'string', outcome: 'object' },
};

/** The scene after the event. If it is refused, that is the scene before it. */
export function take(plan: Plan, context: Context, event: unknown): [StepScene, Refusal?] {
  let before = context;
  const draft = (): StepScene => ({
    skill: plan.skill,
    plan,
    state: { ...before, trail: [...before.trail] },
    events: [],
  });
  const scene = draft();
  try {
    const command = parseCommand<MachineCommand>(GRAMMAR, event);
    const { waiting, pending, setting } = context;
    if (command.type === 'outcome') {
      if (waiting !== 'tool' || pending?.key !== command.key) refuse('not_available', 'No call with that key waits.');
      const { thrown = '', said = [], result: _result, writes: _writes, ...stray } = command.outcome;
      // A tool's own `{ error }`, sent in place of an outcome, must not pass for a success.
      if (
        Object.keys(stray).length > 0 ||
        !Array.isArray(said) ||
        [thrown, ...said].some((text) => typeof text !== 'string')
      ) {
        refuse('invalid_command', 'An outcome is { result?, writes?, said?: texts } or { thrown: text }.');
      }
      if (setting) {
        before = { ...context, waiting: setting.waiting, pending: setting.pending, setting: null };
        return [replaySet(draft, setting.values, [...setting.outcomes, command.outcome])];
      }
      takeOutcome(scene, command.outcome);
      return [scene];
    }

    if (waiting === 'tool') refuse('not_available', `Wait for the outcome of \`${pending?.tool}\`.`);
    if (command.type === 'set') return [replaySet(draft, command.values, [])];
    renew(scene.state);
    if (command.type !== 'message') takeCommand(scene, command, 'app');
    else if (waiting === 'listen') pass(scene);
    return [scene];
  } catch (thrown) {
    const refusal = asRefusal(thrown);
    return [draft(), refusal];
  }
}

function renew(state: Context): void {
  state.steps = state.runs = 0;
  state.said = [];
}

/** A `set` changes nothing until its validators have passed, so it is played from the start with each new outcome. */
function replaySet(draft: () => StepScene, values: JsonMap, outcomes: readonly Outcome[]): StepScene {
  const played = draft();
  const work = set(played, values);
  let next = work.next();
  for (const outcome of outcomes) next = work.next(outcome);

  const isValidatorCall = (event: Event): boolean => event.type === 'tool_called' && event.by === 'validator';
  if (next.done) return { ...played, events: played.events.filter((event) => !isValidatorCall(event)) };

  const scene = draft();
  const { state } = scene;
  state.setting = { values, outcomes, waiting: state.waiting, pending: state.pending };
  state.waiting = 'tool';
  state.pending = next.value.call;
  requests.set(state.pending, next.value);
  return { ...scene, events: played.events.slice(-1) };
}

function* set(scene: StepScene, values: JsonMap): Work {
  const { skill, plan, state } = scene;
  const writes = checkValues(skill.find, values).filter(({ entry, value }) =>
    changes(state.memory, entry, value, null),
  );
  if (writes.length === 0) return;
  const correction = findCorrection(
    plan,
    state,
    overwritten(state.memory, writes),
    awaited(plan.step(state.step)),
    true,
  );
  renew(state);
  write(scene, writes, 'app');
  for (const written of writes) yield* validate(scene, written);
  afterSet(scene, correction, false);
}
