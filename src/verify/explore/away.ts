// What can happen to memory while the subject is paused, or lies under a skill that is not in the cast. This takes
// every write of every skill that can run then to be possible at any time, so it covers more than can really happen.
import { type Json, same } from '../../../templates/runtime/rules/json.js';
import type { Skill as Running } from '../../../templates/runtime/rules/skill.js';
import type { Entry, Skill } from '../../ir/index.js';
import type { Allows, Slot } from '../values/space.js';
import { LABEL } from './cast.js';
import { type Others, othersAt } from './others.js';
import { permitFor } from './permit.js';
import type { Trace } from './trace.js';
import { isLocked, type World } from './world.js';

interface Reach {
  any: boolean;
  readonly values: Json[];
  /** A skill in which the model may set it. */
  model: Skill | undefined;
}

const known = new WeakMap<Others, ReadonlyMap<Entry, Reach>>();

function reachOf({ facts, cast }: World, { held, away }: Others): Map<Entry, Reach> {
  const { project, writers, validators } = facts;
  const reach = new Map<Entry, Reach>();
  const of = (entry: Entry): Reach => {
    if (!reach.has(entry)) reach.set(entry, { any: false, values: [], model: undefined });
    return reach.get(entry) as Reach;
  };
  const skills = [...project.skills.values()].filter(({ disabled }) => !disabled);
  const given = new Set([
    ...skills.flatMap((it) => [...writers.of(it).model]),
    ...writers.buttons.map((it) => it.entry),
  ]);
  const tapped = writers.buttons.map(({ entry }) => entry).filter(({ scope }) => scope === 'project');
  const validate = (skill: Skill, entry: Entry): void => {
    for (const written of validators.writesOf(skill, entry)) of(written).any = true;
  };

  for (const skill of away) {
    const { model, tools, literals, awaited } = writers.of(skill);
    for (const entry of skill.entries.values()) of(entry).values.push(entry.initial);
    const label = skill.entries.get(LABEL) ?? project.entries.get(LABEL);
    if (label && skill.lifecycle) of(label).any = true;
    for (const { entry, value } of literals) of(entry).values.push(value);
    for (const entry of [...tools.values()].flat()) of(entry).any = true;
    for (const entry of model) of(entry).model ??= skill;
    for (const entry of [...model, ...tapped]) validate(skill, entry);
    // A step that awaits an entry may clear it, and lifts the rules of consent and `too_late` while it waits.
    for (const entry of awaited) {
      if (entry.scope === skill.id || entry.scope === 'project') of(entry).values.push(null);
      if (!given.has(entry)) continue;
      of(entry).any = true;
      for (const owner of held) validate(owner, entry);
    }
  }
  for (const entry of reach.keys()) if (!cast.entries.has(entry)) reach.delete(entry);
  return reach;
}

export function writeFromAway(trace: Trace): void {
  const { world, turn } = trace;
  const others = othersAt(world, turn.state);
  const reach = known.get(others) ?? reachOf(world, others);
  known.set(others, reach);

  trace.assumed = true;
  trace.settle();
  for (const slot of world.space.slots.values()) {
    const ways = reach.get(slot.entry);
    const change = ways && world.space.change(slot, allowing(trace, slot, ways));
    if (change) trace.add({ kind: 'write', change, by: 'away' });
  }
  // The command that comes back can be one that has changed what an open question reads out.
  for (const { entry } of trace.consents) {
    const change = world.space.change(world.space.slot(entry), (from, to) => to === null || same(from, to));
    if (change) trace.add({ kind: 'write', change, by: 'away' });
  }
}

/** The move can be made again and again, so one write of each entry is enough here. */
function allowing({ world, turn }: Trace, slot: Slot, { any, values, model }: Reach): Allows {
  const { variable, at } = slot;
  const kinds = new Set(values.map((value) => variable.kindOf(at, value)));
  const permit = model && permitFor(world, turn.state, world.project.skills.get(model.id) as Running, slot);
  return (from, to) =>
    same(from, to) ||
    (!isLocked(world, slot, from) && (any || kinds.has(variable.kindOf(at, to)) || permit?.(from, to) !== undefined));
}
