import { type AnyEventObject, type AnyStateMachine, and as allOf, emit, enqueueActions } from 'xstate';
import { unknownType } from '../rules/command.js';
import { randomId } from '../rules/hash.js';
import { maskEvent, secretsOf } from '../rules/mask.js';
import { withScopes, withValues } from '../rules/memory.js';
import type { Refusal } from '../rules/refusal.js';

import type { Skill } from '../rules/skill.js';
import { seeds } from '../rules/writes.js';
import { bindActions } from './actions.js';
import { AT_START, type Context, createContext, type StepScene } from './context.js';
import type { BlockKit, BlockTypes } from './kit.js';
import { MAX_STEPS } from './moves.js';
import { type Common, type Plan, plans, readPlan } from './plan.js';
import { GRAMMAR, take } from './standalone.js';
import { isReady } from './tool-steps.js';

/** XState's own, without the generic types that make it a fifth of the time that `tsc` takes on a machine. */
export const and = allOf as unknown as (
  guards: readonly [shared: 'done' | 'talking' | 'ready', own: string],
) => () => boolean;

export interface BlockOptions {
  readonly id: string;
  readonly machine: () => AnyStateMachine;
  /** The states that a correction can jump back to. */
  readonly correctable?: readonly string[];
}

/** How a session hands a machine its context. No input that went through JSON can have it. */
export const FROM_SESSION = Symbol();

/** `proceed` has no transition of its own: like any event, it makes the machine look at its guards. */
const EVENTS = new Set([...Object.keys(GRAMMAR), 'proceed', 'jump', 'xstate.init']);

interface Input {
  readonly id?: string;
  readonly memory?: object;
  readonly [FROM_SESSION]?: Context;
}

function firstContext(skill: Skill, input: Input | undefined): Context {
  const memory = withValues(withScopes({}, skill.scopes), seeds(skill.find, input?.memory));
  return createContext({ id: input?.id || randomId(), memory, returned: {}, unsettled: {} }, AT_START, []);
}

/** Everything that a generated machine has in common with the others. */
export function block<Types extends BlockTypes>(skill: Skill, options: BlockOptions): BlockKit<Types> {
  let read: Plan | undefined;
  const plan = (): Plan => {
    read ??= readPlan(skill, options.id, options.machine());
    return read;
  };

  /** An action that takes on the scene that `play` makes, and emits its events. */
  const action = (play: (context: Context, params: Common, event: AnyEventObject) => [StepScene, Refusal?]) =>
    enqueueActions<Context, AnyEventObject, Common>(({ context, event, enqueue }, params) => {
      const [{ state, events }, refusal] = play(context, params, event);
      const secrets = secretsOf(skill.pii, [context.memory, state.memory]);
      const masked = events.map((each) => maskEvent(each, secrets));
      const said = masked.filter((each) => each.type === 'said');
      enqueue.assign(() => (said.length > 0 ? { ...state, said: [...state.said, ...said] } : state));
      for (const each of masked) enqueue.emit(each as never);
      if (refusal) enqueue.emit({ type: 'refused', ...refusal } as never);
      if (state.jump !== null) enqueue.raise({ type: 'jump' });
    });

  const stepActions = bindActions((act) =>
    action((context, params) => {
      const scene: StepScene = { skill, plan: plan(), state: { ...context }, events: [] };
      act(scene, params);
      return [scene];
    }),
  );
  const context = ({ input }: { input: Input | undefined }): Context =>
    input?.[FROM_SESSION] ?? firstContext(skill, input);
  plans.set(context, plan);

  const kit = {
    types: {},
    actions: {
      ...stepActions,
      take: action((context, _, event) => take(plan(), context, event)),
      reject: emit({ type: 'refused', ...unknownType(GRAMMAR) }),
    },
    guards: {
      done: ({ context }: { context: Context }) => context.done,

      talking: ({ context }: { context: Context }) => context.waiting === 'instructions',
      ready: ({ context }: { context: Context }) => isReady(plan(), context),
    },
    root: {
      id: `${skill.id}/${options.id}`.replace(/[.\\#]/g, '_'),
      context,
      entry: 'begin',
      output: ({ context: { outcome } }: { context: Context }) => ({ outcome }),
      // The steps count themselves; this is only a backstop.
      options: { maxIterations: 5 * MAX_STEPS },
      // A `*` transition would do, but `xstate/graph` would try to send it.
      always: { guard: ({ event }: { event: AnyEventObject }) => !EVENTS.has(event.type), actions: 'reject' },
      on: {
        ...Object.fromEntries(Object.keys(GRAMMAR).map((type) => [type, { actions: 'take' }])),
        // Anyone may send this: it only follows what the context already allows.
        jump: ['END', ...(options.correctable ?? [])].map((state) => ({
          guard: ({ context }: { context: Context }) => context.jump === state,
          target: `.${state}`,
        })),
      },
    },
  };
  return kit as unknown as BlockKit<Types>;
}
