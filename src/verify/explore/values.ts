// Every `set` that the model can send, at once. The runtime allows a `set` if it allows each of its entries, and goes
// back to the earliest step that one of them corrects. So it is enough to ask about each entry, and to run the
// command once for each step that it can go back to and each choice of validators.
import { type Json, same } from '../../../templates/runtime/rules/json.js';
import { VALIDATOR, validate, type Work } from '../../../templates/runtime/rules/set.js';
import type { Skill } from '../../../templates/runtime/rules/skill.js';
import { sceneOf } from '../../../templates/runtime/session/turn.js';
import { keyOf } from '../../ir/index.js';
import type { Effect, SomeWrites } from '../values/effects.js';
import type { Slot } from '../values/space.js';
import { type Permit, PLAIN, permitFor } from './permit.js';
import { DEAD_END, type Trace } from './trace.js';
import { runtimeEntry, sourceOf } from './world.js';

/** One real write that makes the runtime go back to a step. The trace puts all such writes in its place. */
export interface Correction {
  readonly at: number;
  readonly slot: Slot;
  readonly from: Json;
}

export interface Sending {
  /** Without a change, the command would do nothing. */
  readonly mustChange: boolean;
  readonly correction?: Correction | undefined;
  /** Is told of the corrections that are possible here. */
  readonly found?: (correction: Correction) => void;
}

export function* writeValues(trace: Trace, skill: Skill, { mustChange, correction, found }: Sending): Work {
  const { world, turn } = trace;
  const { space, facts } = world;
  const source = sourceOf(world, skill.id);
  const powers = facts.writers.of(source);
  const permits = new Map<Slot, Permit>();
  for (const entry of powers.model) {
    const slot = space.slot(keyOf(entry));
    const permit = permitFor(world, turn.state, skill, slot);
    permits.set(slot, permit);
    for (const [from] of slot.variable.kinds[slot.at] ?? []) {
      const at = from === null ? undefined : permit(from, null);
      if (at !== undefined && at !== PLAIN) found?.({ at, slot, from });
    }
  }

  const checked = [...permits.keys()].filter(
    (slot) => powers.validated.includes(slot.entry) && matters(trace, skill, slot),
  );
  const validated = pickValidated(trace, skill, checked);
  const earliest = correction?.at ?? PLAIN;
  const parts: SomeWrites['parts'] = [...permits].map(([slot, permit]) => {
    const changes = (from: Json, to: Json): boolean =>
      !same(from, to) &&
      (permit(from, to) ?? -1) >= earliest &&
      (!checked.includes(slot) || validated.includes(slot) === (to !== null));
    const change = space.change(slot, (from, to) => (same(from, to) ? !validated.includes(slot) : changes(from, to)));
    if (!change) throw DEAD_END;
    return { change, needed: space.change(slot, (from, to) => changes(from, to) && permit(from, to) === earliest) };
  });

  trace.add({ kind: 'values', skill: skill.id, validated: validated.map(({ key }) => key) });
  const writes = parts.map(({ change }): Effect => ({ kind: 'write', change, by: 'model' }));
  for (const effect of mustChange || correction ? [{ kind: 'some', parts } as const] : writes) trace.add(effect);

  // While a resolver runs, the model can send several sets of values, which are then written one after another.
  const starting = turn.events.findLast(({ type }) => type.startsWith('skill_'))?.type === 'skill_started';
  const several =
    starting && source.precondition && validated.length > 0 && !world.detours && trace.pick([false, true]);
  const writeMore = (): void => {
    trace.assumed = true;
    for (const [slot, permit] of permits) {
      const change = space.change(slot, (from, to) => same(from, to) || permit(from, to) !== undefined);
      if (change) trace.add({ kind: 'write', change, by: 'away' });
    }
  };
  for (const slot of validated) {
    if (several) writeMore();
    yield* validate(sceneOf(turn, skill), { entry: runtimeEntry(world, slot), value: true });
  }
  if (several) writeMore();
}

/** A validator that is free to run, writes nothing and that no rule speaks of can only refuse the command. */
function matters({ world }: Trace, skill: Skill, { entry }: Slot): boolean {
  const name = VALIDATOR + entry.name;
  const { requires, onSuccess = name } = skill.tools?.[name] ?? {};
  const writes = world.facts.writers.of(sourceOf(world, skill.id)).tools.get(name) ?? [];
  return requires !== undefined || writes.length > 0 || world.named.has(name) || world.named.has(onSuccess);
}

/** Those that are given a value. Their order counts only where a gate or a rule can see it. */
function pickValidated(trace: Trace, skill: Skill, slots: readonly Slot[]): Slot[] {
  const left = slots.filter(() => trace.pick([false, true]));
  const names = left.map(({ entry }) => VALIDATOR + entry.name);
  if (!names.some((name) => skill.tools?.[name]?.requires || trace.world.named.has(name))) return left;
  return names.flatMap(() => left.splice(trace.pick([...left.keys()]), 1));
}
