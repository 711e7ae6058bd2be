import { type Json, same } from '../../../templates/runtime/rules/json.js';
import { type Entry, type Memory, withValue } from '../../../templates/runtime/rules/memory.js';
import { writeRefusal } from '../../../templates/runtime/rules/writes.js';
import { findEntry, type Project } from '../../../templates/runtime/session/project.js';
import { keyOf, type Skill } from '../../ir/index.js';
import { addTo } from '../../ir/lists.js';
import type { Limits } from '../undecided.js';
import { type Change, type Slot, Space } from '../values/space.js';
import type { Cast, Facts } from './cast.js';
import type { Others } from './others.js';
import { OPEN, type Stage } from './stage.js';

export interface Setting {
  readonly facts: Facts;
  readonly stage: Stage;
  readonly cast: Cast;
  readonly limits: Limits;
  /** The one response for which triggers and variants are followed. */
  readonly response: string | undefined;
  /** The tools and responses that the skill's rules name. */
  readonly named: ReadonlySet<string>;
  /** Other skills really run, instead of being assumed to write all that they can. This finds, but does not prove. */
  readonly detours: boolean;
  readonly onRun: () => void;
}

/** All that stays the same while one skill is explored. */
export interface World extends Setting {
  readonly project: Project;
  readonly space: Space;
  readonly ids: ReadonlySet<string>;
  /** The skills that can lie under the subject. */
  readonly under: ReadonlySet<string>;
  readonly scopes: ReadonlyMap<string, readonly Slot[]>;
  /** Memory with nothing decided. */
  readonly open: Memory;
  readonly toolWrites: Map<string, readonly Change[]>;
  readonly others: Map<string, Others>;
}

export function createWorld(setting: Setting): World {
  const { facts, stage, cast, limits, detours } = setting;
  const { subject } = cast;
  const space = new Space(cast.entries, cast.tests, limits);
  const scopes = new Map<string, Slot[]>();
  for (const slot of space.slots.values()) addTo(scopes, slot.entry.scope, slot);
  const open = Object.fromEntries(
    [...scopes].map(([name, slots]) => [name, Object.fromEntries(slots.map(({ entry }) => [entry.name, OPEN]))]),
  );

  // Lifecycle skills run only while no task is active: before the run, or in a pause. The subject keeps its own role,
  // which rules out pauses, only if nothing else can start it.
  const under = new Set(facts.relations.under(subject).map(({ id }) => id));
  const role = under.size === 0 && subject.lifecycle;
  const project = detours ? stage.project : { ...stage.project, lifecycle: role ? { [role]: subject.id } : {} };
  const ids = new Set([...cast.skills].map(({ id }) => id));
  return { ...setting, project, space, ids, under, scopes, open, toolWrites: new Map(), others: new Map() };
}

export function runtimeEntry({ project }: World, { key }: Slot): Entry {
  return findEntry(project, undefined, key) as Entry;
}

export function sourceOf({ facts }: World, id: string): Skill {
  return facts.project.skills.get(id) as Skill;
}

export function isLocked(world: World, slot: Slot, value: Json): boolean {
  const entry = runtimeEntry(world, slot);
  return writeRefusal(withValue({}, entry, value), entry, null) !== undefined;
}

/** Any value, or none, to each entry that the tool may write. */
export function writesOfTool(world: World, skill: string, tool: string): readonly Change[] {
  const { facts, space, toolWrites } = world;
  const key = JSON.stringify([skill, tool]);
  const known = toolWrites.get(key);
  if (known) return known;
  const changes = (facts.writers.of(sourceOf(world, skill)).tools.get(tool) ?? []).flatMap((entry): Change[] => {
    const slot = space.slot(keyOf(entry));
    const change = space.change(slot, (from, to) => same(from, to) || !isLocked(world, slot, from));
    return change ? [change] : [];
  });
  toolWrites.set(key, changes);
  return changes;
}
