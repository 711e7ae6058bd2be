// Every `set` that the model can send in one place, at once. The runtime allows a `set` if it allows each of its
// entries, and goes back to the earliest step that one of them corrects. So it is enough to ask about each entry.
import { type Json, same } from '../../../templates/runtime/rules/json.js';
import { VALIDATOR } from '../../../templates/runtime/rules/set.js';
import type { Skill } from '../../../templates/runtime/rules/skill.js';
import { draftOf, type State } from '../../../templates/runtime/session/state.js';
import { keyOf } from '../../ir/index.js';
import type { SomeWrites } from '../values/effects.js';
import type { Slot } from '../values/space.js';
import { placeKey } from './key.js';
import { type Permit, PLAIN, permitFor } from './permit.js';
import { sourceOf, type World } from './world.js';

/** One real write that makes the runtime go back to a step. The trace puts all such writes in its place. */
export interface Correction {
  readonly at: number;
  readonly slot: Slot;
  readonly from: Json;
}

const offers = new WeakMap<World, Map<string, Offer>>();

export function offerAt(world: World, state: State, skill: Skill): Offer {
  const known = offers.get(world) ?? new Map<string, Offer>();
  const key = skill.id + placeKey(world.project, state);
  const offer = known.get(key) ?? new Offer(world, state, skill);
  offers.set(world, known.set(key, offer));
  return offer;
}

export class Offer {
  readonly permits = new Map<Slot, Permit>();
  /** One for each step that a `set` can go back to. */
  readonly corrections = new Map<number, Correction>();
  /** The entries whose validators must be run, each with the skill that has it. */
  readonly checked = new Map<Slot, Skill>();
  private readonly made = new Map<string, SomeWrites | undefined>();

  constructor(
    private readonly world: World,
    state: State,
    skill: Skill,
  ) {
    const { writers, validators } = world.facts;
    const source = sourceOf(world, skill.id);
    // The state is a draft that goes on changing, and a permit asks its questions late.
    const frozen = draftOf(state);
    for (const entry of writers.of(source).model) {
      const slot = world.space.slot(keyOf(entry));
      const permit = permitFor(world, frozen, skill, slot);
      this.permits.set(slot, permit);
      for (const [from] of slot.variable.kinds[slot.at] ?? []) {
        const at = from === null ? undefined : permit(from, null);
        if (at !== undefined && at !== PLAIN) this.corrections.set(at, { at, slot, from });
      }

      // A validator that is free to run, writes nothing and that no rule speaks of can only refuse the command.
      const name = VALIDATOR + entry.name;
      const validator = validators.ownerOf(source, entry);
      const owner = validator && world.project.skills.get(validator.id);
      const { requires, onSuccess = name } = owner?.tools?.[name] ?? {};
      const writes = validators.writesOf(source, entry).length > 0;
      if (owner && (requires || writes || world.named.has(name) || world.named.has(onSuccess)))
        this.checked.set(slot, owner);
    }
  }

  /** Those that go back to `earliest`, and give a value to just these of the checked entries. Absent if there is none. */
  writes(earliest: number, validated: readonly Slot[]): SomeWrites | undefined {
    const key = JSON.stringify([earliest, validated.map((slot) => slot.key).sort()]);
    if (!this.made.has(key)) this.made.set(key, this.make(earliest, validated));
    return this.made.get(key);
  }

  private make(earliest: number, validated: readonly Slot[]): SomeWrites | undefined {
    const { space } = this.world;
    const parts = [...this.permits].flatMap(([slot, permit]) => {
      const changes = (from: Json, to: Json): boolean =>
        !same(from, to) &&
        (permit(from, to) ?? -1) >= earliest &&
        (!this.checked.has(slot) || validated.includes(slot) === (to !== null));
      const change = space.change(slot, (from, to) => (same(from, to) ? !validated.includes(slot) : changes(from, to)));
      const needed = space.change(slot, (from, to) => changes(from, to) && permit(from, to) === earliest);
      return change ? { change, needed } : [];
    });
    return parts.length === this.permits.size ? { kind: 'some', parts, forward: new Map() } : undefined;
  }
}
