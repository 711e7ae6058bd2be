import { type Json, same } from '../../../templates/runtime/rules/json.js';
import { withValue } from '../../../templates/runtime/rules/memory.js';
import { asRefusal } from '../../../templates/runtime/rules/refusal.js';
import type { Skill } from '../../../templates/runtime/rules/skill.js';
import { checkSet } from '../../../templates/runtime/session/set.js';
import type { State } from '../../../templates/runtime/session/state.js';
import type { Slot } from '../values/space.js';
import { runtimeEntry, type World } from './world.js';

export const PLAIN = Infinity;

/** The place on the trail that a write corrects, or `PLAIN`. Absent if it is refused. */
export type Permit = (from: Json, to: Json) => number | undefined;

/** Asks the runtime what the model may do to an entry here. Its answer turns only on being unset, or still unlocked. */
export function permitFor(world: World, state: State, skill: Skill, slot: Slot): Permit {
  const entry = runtimeEntry(world, slot);
  const known = new Map<string, number | undefined>();
  const ask: Permit = (from, to) => {
    const standing = { project: world.project, state: { ...state, memory: withValue({}, entry, from) } };
    try {
      return checkSet(standing, skill, { [entry.key]: to }, 'model').correction ?? PLAIN;
    } catch (thrown) {
      asRefusal(thrown);
      return undefined;
    }
  };
  return (from, to) => {
    const key = `${from === null}${to === null}${entry.writeOnce && same(from, entry.initial)}`;
    if (!known.has(key)) known.set(key, ask(from, to));
    return known.get(key);
  };
}
