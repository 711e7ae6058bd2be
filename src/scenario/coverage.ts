// Which steps and branches ran. The machines say so themselves, so no condition is evaluated a second way.
import { type AnyStateMachine, createMachine } from 'xstate';
import { type Plan, plans } from '../../templates/runtime/machine/plan.js';
import { findPlan } from '../../templates/runtime/session/project.js';
import type { Block, Branch, Project, Span, Step } from '../ir/index.js';
import type { Subject } from './subject.js';

/** A step, or one branch of a step's `next`. */
export interface Spot {
  readonly kind: 'step' | 'branch';
  /** `skill/block/step` and, for a branch, its condition and target. */
  readonly label: string;
  readonly span: Span;
  readonly reached: boolean;
}

export interface Coverage {
  /** Play the scenarios against this one. */
  readonly subject: Subject;
  /** Every step and branch, in the author's order. */
  spots(): Spot[];
}

type Reached = Set<Step | Branch>;

export function watchCoverage({ ir, loaded }: Subject): Coverage {
  const reached: Reached = new Set();
  const machines = Object.fromEntries(
    Array.from(ir.skills, ([skill, { blocks }]) => {
      const watched = Array.from(blocks, ([id, block]) => [
        id,
        watch(findPlan(loaded, skill, id) as Plan, block, reached),
      ]);
      return [skill, Object.fromEntries(watched)];
    }),
  );
  return { subject: { ir, loaded: { ...loaded, machines } }, spots: () => spotsOf(ir, reached) };
}

/** A plain `next` is no choice, and so no branch. */
const branchesOf = ({ next }: Step): readonly Branch[] => (next[0]?.condition ? next : []);

interface StateConfig {
  readonly entry: object;
  readonly always?: { readonly target?: string } | readonly { readonly target?: string }[];
}

/** A copy of the machine with one more action on each state and branch. */
function watch(plan: Plan, block: Block, reached: Reached): AnyStateMachine {
  const { config, implementations } = plan.machine;
  const states = { ...(config.states as Record<string, StateConfig>) };
  for (const step of block.steps.values()) {
    const { state } = plan.step(step.id);
    const { entry, always = [] } = states[state] as StateConfig;
    // The transitions that have a target are the step's branches, in their order.
    const branches = branchesOf(step).values();
    const transitions = [always].flat().map((transition) => {
      const branch = transition.target !== undefined && branches.next().value;
      return branch ? { ...transition, actions: () => void reached.add(branch) } : transition;
    });
    states[state] = { entry: [entry, () => void reached.add(step)], always: transitions };
  }

  // A session finds the machine to step by way of its `context` function.
  const context = (args: object): unknown => (config.context as (args: object) => unknown)(args);
  const machine: AnyStateMachine = createMachine({ ...config, context, states } as never, implementations as never);
  const watched = { ...plan, machine };
  plans.set(context, () => watched);
  return machine;
}

function spotsOf({ skills }: Project, reached: Reached): Spot[] {
  const spots: Spot[] = [];
  for (const skill of skills.values()) {
    for (const block of skill.blocks.values()) {
      for (const step of block.steps.values()) {
        const place = `${skill.id}/${block.id}/${step.id}`;
        spots.push({ kind: 'step', label: place, span: step.span, reached: reached.has(step) });
        for (const branch of branchesOf(step)) {
          const { condition, target } = branch;
          const label = `${place}: ${condition ? `if ${condition.text} then` : 'else'} ${target}`;
          spots.push({ kind: 'branch', label, span: (condition ?? branch).span, reached: reached.has(branch) });
        }
      }
    }
  }
  return spots;
}
