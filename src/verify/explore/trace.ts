// One way through the runtime. Whenever it looks at something undecided, the trace picks an answer that some memory
// still allows, and notes what that says of memory. Running it again with other picks finds every other way.
import type { Event } from '../../../templates/runtime/rules/events.js';
import { type Json, own, same } from '../../../templates/runtime/rules/json.js';
import type { Entry, Memory } from '../../../templates/runtime/rules/memory.js';
import type { Passage, Predicate } from '../../../templates/runtime/rules/skill.js';
import { holds } from '../../../templates/runtime/session/state.js';
import type { Turn } from '../../../templates/runtime/session/turn.js';
import { isWatched } from '../claim.js';
import { across, type Effect } from '../values/effects.js';
import { type Memories, NONE } from '../values/sets.js';
import type { Change } from '../values/space.js';
import { changeOf, type OpenConsent, openConsents, wouldOutdate } from './read-out.js';
import { OPEN, type Oracle } from './stage.js';
import type { World } from './world.js';

/** Thrown where no conversation goes on. */
export const DEAD_END = Symbol('dead end');

/** The picks of one run, and how many options each had. */
export type Picks = { taken: number; readonly of: number }[];

/** Moves on to the next way. False if there is none. */
export function advance(picks: Picks): boolean {
  for (let last = picks.at(-1); last; last = picks.at(-1)) {
    if (++last.taken < last.of) return true;
    picks.pop();
  }
  return false;
}

export class Trace implements Oracle {
  readonly effects: Effect[] = [];
  /** It rests on what other skills might do, so that it can support a proof but is no conversation. */
  assumed = false;
  /** XState would wrap what a guard throws. */
  fault: unknown;
  reads: (passage: Passage) => boolean = () => false;
  /** Those that were open when the move began. One that is asked later ends the command. */
  readonly consents: readonly OpenConsent[];
  private set: Memories;
  private picked = 0;
  private told = 0;
  /** Memory as far as its writes are among the effects. */
  private noted: Memory;

  constructor(
    readonly world: World,
    readonly turn: Turn,
    private readonly picks: Picks,
  ) {
    this.set = world.space.sets.all;
    this.noted = turn.state.memory;
    this.consents = openConsents(turn);
  }

  pick<T>(options: readonly T[]): T {
    if (options.length === 0) throw DEAD_END;
    if (options.length === 1) return options[0] as T;
    if (this.picked === this.picks.length) this.picks.push({ taken: 0, of: options.length });
    return options[this.picks[this.picked++]?.taken ?? 0] as T;
  }

  add(effect: Effect): void {
    this.set = across(this.world.space.sets, effect, this.set, 'forward');
    if (this.set === NONE) throw DEAD_END;
    this.effects.push(effect);
  }

  /** The write as the one of two ways that it takes here, if the runtime can tell whether it changes anything. */
  narrow(change: Change): { change: Change; mayChange: boolean } {
    const { slot, allows } = change;
    if (!wouldOutdate(this.turn, this.consents, slot.key)) return { change, mayChange: true };
    const ways = [false, true].flatMap((mayChange) => {
      const narrowed = this.world.space.change(slot, (from, to) => allows(from, to) && same(from, to) !== mayChange);
      return narrowed ? { change: narrowed, mayChange } : [];
    });
    const way = this.pick(ways);
    if (way.mayChange) this.turn.events.push(changeOf(slot.key));
    return way;
  }

  /** Whether memory is in the set. */
  decide(set: Memories): boolean {
    const { sets } = this.world.space;
    const inside = sets.and(this.set, set);
    if (inside === NONE || inside === this.set) return inside !== NONE;
    const answer = this.pick([true, false]);
    this.add({ kind: 'assume', set: answer ? set : sets.without(sets.all, set) });
    return answer;
  }

  holds(skill: string, predicate: Predicate, memory: Memory): boolean {
    return this.guarded(false, () => {
      // The classes are made for the cast's conditions. Any other could tell the members of a class apart.
      if (!this.world.ids.has(skill)) throw new Error(`A condition of \`${skill}\` was not foreseen.`);
      this.noteWrites(memory);
      return this.decide(this.world.space.truthOf(predicate));
    });
  }

  reveal(entry: Entry, against: Json | undefined, exact: boolean): Json {
    // The write is then always made, which leaves the same value as skipping it would.
    if (against !== undefined && !exact && !wouldOutdate(this.turn, this.consents, entry.key)) return OPEN;
    const { space } = this.world;
    const sought = against !== undefined ? [against] : entry.writeOnce ? [null, entry.initial] : [null];
    return this.guarded(null, () => {
      for (const value of sought) if (this.decide(space.equal(space.slot(entry.key), value))) return value;
      return OPEN;
    });
  }

  /**
   * A skill that lies under the subject cannot start again, just as if its `requires` were false. The failure ends the
   * subject, unless a guest lies between them.
   */
  isFree(skill: string): boolean {
    const { cast, detours, under } = this.world;
    const hasGuest = cast.guests.some(({ id }) => holds(this.turn.state.active, id));
    if (detours || !hasGuest || !under.has(skill) || this.pick([true, false])) return true;
    this.assumed = true;
    return false;
  }

  hears(response: string): boolean {
    return response === this.world.response;
  }

  /** Notes what the runtime has written and told so far, and makes all of memory undecided again. */
  settle(except?: string): void {
    const { state, events } = this.turn;
    this.noteWrites(state.memory, except);
    state.memory = this.noted = this.world.open;
    for (const event of events.slice(this.told)) if (isWatched(event)) this.tell(event);
    this.told = events.length;
  }

  tell(event: Event): void {
    this.effects.push({ kind: 'event', event });
  }

  private noteWrites(memory: Memory, except?: string): void {
    if (memory === this.noted) return;
    for (const [scope, slots] of this.world.scopes) {
      const [now, before] = [own(memory, scope), own(this.noted, scope)];
      if (!now || now === before) continue;
      for (const slot of slots) {
        const value = now[slot.entry.name] ?? null;
        if (value === before?.[slot.entry.name] || slot.key === except) continue;
        if (value === OPEN) throw new Error(`A write to \`${slot.key}\` was taken back.`);
        this.add({ kind: 'write', change: this.world.space.assign(slot, value), by: { value } });
      }
      this.noted = { ...this.noted, [scope]: now };
    }
  }

  private guarded<T>(otherwise: T, act: () => T): T {
    try {
      return act();
    } catch (fault) {
      this.fault ??= fault;
      return otherwise;
    }
  }
}
