import type { AnyStateMachine } from 'xstate';
import type { JsonMap } from '../rules/json.js';
import type { Memory } from '../rules/memory.js';
import type { Passage, Skill } from '../rules/skill.js';

/** The `params` of each entry action. Entries go by `<scope>.<entry>`. */
export interface StepParams<M = Memory> {
  instruct: Passage<M> & {
    /** The entries that `complete_when` reads, and its source text. */
    readonly awaits?: readonly string[];
    readonly until?: string;
    readonly optional?: true;
    /** It awaits an entry that perhaps only a tool can write. */
    readonly needsTool?: true;
  };
  collect: { readonly entry: string; readonly ask?: string; readonly always?: true; readonly description?: string };
  say: { readonly response: string };
  execute: {
    readonly tool: string;
    readonly args?: (memory: M) => object;
    /** The entries that must be set before it can run. */
    readonly needs?: readonly string[];
  };
  remember: { readonly values: JsonMap };
  call: Target;
  link: Target;
  route: unknown;
  listen: unknown;
  hangup: unknown;
}

export interface Target {
  readonly to: 'block' | 'skill';
  readonly target: string;
}

export type Kind = keyof StepParams;

export interface Common {
  readonly step: string;
  /** The entries that its branches, its optional parameters and a question for consent read. */
  readonly reads?: readonly string[];
}

export type Step<K extends Kind = Kind> = {
  [Each in K]: StepParams[Each] &
    Common & {
      readonly kind: Each;
      readonly block: string;
      /** Its key in the machine: its id, unless XState would misread that. */
      readonly state: string;
      readonly next: Step[];
      /** How many ways lead here. Only a step with several can turn up on its own trail. */
      ways: number;
    };
}[K];

export interface BlockMeta {
  readonly description?: Passage;
  /** For each step, a hash of all but its wording and its `next`. */
  readonly fingerprints: { readonly [step: string]: string };
  /** For each step that branches and each target, a hash of the conditions that lead there. */
  readonly branches?: { readonly [step: string]: { readonly [target: string]: string } };
}

/** A block's steps, read back from its machine, so that they are stated once. */
export interface Plan extends BlockMeta {
  readonly skill: Skill;
  readonly block: string;
  readonly machine: AnyStateMachine;
  readonly first: Step | undefined;
  readonly steps: ReadonlyMap<string, Step>;
  /** For ids on a trail, which always exist. */
  readonly step: (id: string | null) => Step;
}

interface StateConfig {
  readonly entry: { readonly type: Kind; readonly params: Common } | 'end';
  readonly always?: { readonly target?: string } | readonly { readonly target?: string }[];
}

export function readPlan(skill: Skill, block: string, machine: AnyStateMachine): Plan {
  const states = Object.entries(machine.config.states as Record<string, StateConfig>);
  const byState = new Map<unknown, Step>();
  for (const [state, { entry }] of states) {
    if (entry !== 'end')
      byState.set(state, { ...entry.params, kind: entry.type, block, state, next: [], ways: 0 } as Step);
  }

  const first = byState.get(machine.config.initial);
  if (first) first.ways++;
  for (const [state, { always = [] }] of states) {
    for (const { target } of [always].flat()) {
      const next = byState.get(target);
      if (!next) continue;
      byState.get(state)?.next.push(next);
      next.ways++;
    }
  }

  const steps = new Map([...byState.values()].map((step) => [step.step, step]));
  const step = (id: string | null): Step => steps.get(id as string) as Step;
  return { ...(machine.config.meta as BlockMeta), skill, block, machine, first, steps, step };
}

/** The entry that a step collects, or those that its `complete_when` reads. */
export function awaited(step: Step): readonly string[] {
  return step.kind === 'collect' ? [step.entry] : (step.kind === 'instruct' && step.awaits) || [];
}

/** By each machine's `context` function, which copies made with `provide()` share. */
export const plans = new WeakMap<object, () => Plan>();

export function planOf(machine: AnyStateMachine): Plan {
  return (plans.get(machine.config.context as object) as () => Plan)();
}
