// Writes the model's `values`. A command is run once for each step that it can go back to and each choice of validators.
import { same } from '../../../templates/runtime/rules/json.js';
import { VALIDATOR, validate, type Work } from '../../../templates/runtime/rules/set.js';
import type { Skill } from '../../../templates/runtime/rules/skill.js';
import { sceneOf } from '../../../templates/runtime/session/turn.js';
import type { SomeWrites } from '../values/effects.js';
import type { Slot } from '../values/space.js';
import { type Correction, type Offer, offerAt } from './offer.js';
import { PLAIN } from './permit.js';
import { DEAD_END, type Trace } from './trace.js';
import { runtimeEntry } from './world.js';

export interface Sending {
  /** Without a change, the command would do nothing. */
  readonly mustChange: boolean;
  readonly correction?: Correction | undefined;
  /** Is told of the corrections that are possible here. */
  readonly found?: (correction: Correction) => void;
}

export function* writeValues(trace: Trace, skill: Skill, { mustChange, correction, found }: Sending): Work {
  const { world, turn } = trace;
  const offer = offerAt(world, turn.state, skill);
  if (found) offer.corrections.forEach(found);
  const validated = pickValidated(trace, offer.checked);
  const offered = offer.writes(correction?.at ?? PLAIN, validated);
  if (!offered) throw DEAD_END;
  const writes = trace.consents.length > 0 ? narrowed(trace, offered) : offered;

  const starting = turn.events.findLast(({ type }) => type.startsWith('skill_'))?.type === 'skill_started';
  trace.add({ kind: 'values', starting: starting ? skill.id : undefined, validated: validated.map(({ key }) => key) });
  if (mustChange) trace.add(writes);
  else for (const { change } of writes.parts) trace.add({ kind: 'write', change, by: 'model' });

  // While a resolver runs, the model can send several sets of values, which are then written one after another.
  const several = starting && skill.precondition && validated.length > 0 && !world.detours && trace.pick([false, true]);
  for (const slot of validated) {
    if (several) writeAnything(trace, offer);
    yield* validate(sceneOf(turn, offer.checked.get(slot) as Skill), { entry: runtimeEntry(world, slot), value: true });
  }
  if (several) writeAnything(trace, offer);
}

function narrowed(trace: Trace, { parts }: SomeWrites): SomeWrites {
  const narrow = parts.map((part) => {
    const { change, mayChange } = trace.narrow(part.change);
    return { change, needed: mayChange ? part.needed : undefined };
  });
  return { kind: 'some', parts: narrow, forward: new Map() };
}

function writeAnything(trace: Trace, { permits }: Offer): void {
  trace.assumed = true;
  for (const [slot, permit] of permits) {
    const change = trace.world.space.change(slot, (from, to) => same(from, to) || permit(from, to) !== undefined);
    if (change) trace.add({ kind: 'write', change, by: 'away' });
  }
}

/** Those that are given a value. Their order counts only where a gate or a rule can see it. */
function pickValidated(trace: Trace, checked: Offer['checked']): Slot[] {
  const left = [...checked.keys()].filter(() => trace.pick([false, true]));
  const isSeen = (slot: Slot): boolean => {
    const name = VALIDATOR + slot.entry.name;
    return checked.get(slot)?.tools?.[name]?.requires !== undefined || trace.world.named.has(name);
  };
  return left.some(isSeen) ? [...left].flatMap(() => left.splice(trace.pick([...left.keys()]), 1)) : left;
}
