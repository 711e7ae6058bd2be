// What one way through the runtime needs of memory and does to it, in order.
import type { Event } from '../../../templates/runtime/rules/events.js';
import type { Outcome } from '../../../templates/runtime/rules/outcome.js';
import type { Json } from '../../ir/index.js';
import { type Memories, NONE, type Sets } from './sets.js';
import type { Change } from './space.js';

export interface Write {
  readonly kind: 'write';
  readonly change: Change;
  /** `away` is whatever other skills do. */
  readonly by: 'seed' | 'model' | 'tool' | 'away' | { readonly value: Json };
}

/** A `set` by the model, of which at least one entry must change as its `needed` says. */
export interface SomeWrites {
  readonly kind: 'some';
  readonly parts: readonly { readonly change: Change; readonly needed: Change | undefined }[];
  /** Where it has led so far. Many ways start with it. */
  readonly forward: Map<Memories, Memories>;
}

export type Effect =
  | Write
  | SomeWrites
  | { readonly kind: 'assume'; readonly set: Memories }
  | { readonly kind: 'event'; readonly event: Event }
  /** The tool's writes follow. */
  | { readonly kind: 'outcome'; readonly tool: string; readonly outcome: Outcome }
  /** The model's writes that follow are this command's `values`, or those that the skill `starting` was given. */
  | { readonly kind: 'values'; readonly starting: string | undefined; readonly validated: readonly string[] };

/** The memories that the effect leads to from these, or from which it leads to these. */
export function across(sets: Sets, effect: Effect, set: Memories, way: 'forward' | 'backward'): Memories {
  if (effect.kind === 'assume') return sets.and(set, effect.set);
  if (effect.kind === 'write') return effect.change[way](set);
  if (effect.kind !== 'some') return set;
  const known = way === 'forward' ? effect.forward.get(set) : undefined;
  if (known !== undefined) return known;
  let [any, some] = [set, NONE];
  for (const { change, needed } of way === 'forward' ? effect.parts : effect.parts.toReversed()) {
    some = sets.or(change[way](some), needed?.[way](any) ?? NONE);
    any = change[way](any);
  }
  if (way === 'forward') effect.forward.set(set, some);
  return some;
}

export function before(sets: Sets, effects: readonly Effect[], set: Memories): Memories {
  return effects.reduceRight((after, effect) => across(sets, effect, after, 'backward'), set);
}
