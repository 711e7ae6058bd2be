// Breadth first, by the number of commands and messages, with all memories that reach a place taken together.
import { VALIDATOR } from '../../../templates/runtime/rules/set.js';
import { type Claim, observe, SAFE, type Watch } from '../claim.js';
import { across, before } from '../values/effects.js';
import { predicateOf } from '../values/predicate.js';
import { type Memories, NONE, type Sets } from '../values/sets.js';
import type { Graph, Place, Way } from './graph.js';

interface Visit {
  readonly place: Place;
  readonly watch: Watch;
  set: Memories;
  readonly sources: { readonly visit: Visit; readonly way: Way; readonly set: Memories }[];
}

export interface Breach {
  /** The last is cut down to the memories that break the claim. */
  readonly ways: readonly Way[];
  /** The commands and messages that it takes, `start()` included. */
  readonly length: number;
}

export interface Bounds {
  readonly assume: boolean;
  /** Look only for a breach that is shorter than this. */
  readonly below: number;
}

export function search(graph: Graph, claim: Claim, { assume, below }: Bounds): Breach | undefined {
  const { space, cast } = graph.world;
  const { sets } = space;
  const allowed = claim.kind === 'only_if' ? space.truthOf(predicateOf(claim.condition)) : NONE;
  const breaking = sets.without(sets.all, allowed);
  const seen = new Map<string, Memories>();
  let [midway, waiting] = [new Map<string, Visit>(), new Map<string, Visit>()];

  const arrive = (place: Place, watch: Watch, set: Memories, source?: Visit['sources'][number]): void => {
    const key = `${place.id} ${watch.run} ${watch.succeeded}`;
    const known = seen.get(key) ?? NONE;
    const fresh = sets.without(set, known);
    if (fresh === NONE) return;
    seen.set(key, sets.or(known, fresh));
    const queue = place.atTool ? midway : waiting;
    const visit = queue.get(key) ?? { place, watch, set: NONE, sources: [] };
    visit.set = sets.or(visit.set, fresh);
    if (source) visit.sources.push(source);
    queue.set(key, visit);
  };

  /** Gives the way, narrowed, if it breaks the claim. */
  const take = (visit: Visit, way: Way): Way | undefined => {
    let { watch, set } = visit;
    let started = watch.run !== 'safe';
    for (const [at, effect] of way.effects.entries()) {
      set = across(sets, effect, set, 'forward');
      if (set === NONE) return undefined;
      const next = effect.kind === 'event' ? observe(claim, watch, effect.event) : watch;
      if (typeof next !== 'string') {
        if (started && next.run === 'safe') return undefined;
        started = next.run !== 'safe';
        watch = next;
        continue;
      }
      // What follows the breach is of no interest, except that a validator's command must still be accepted.
      const rest = claim.tool.startsWith(VALIDATOR) ? 0 : Infinity;
      const effects = way.effects.toSpliced(at, rest, { kind: 'assume', set: breaking });
      if (sets.and(visit.set, before(sets, effects, sets.all)) !== NONE) return { ...way, effects };
    }
    if (way.to) arrive(way.to, watch, set, { visit, way, set });
    return undefined;
  };

  const expand = (visits: Iterable<Visit>): Way[] | undefined => {
    for (const visit of visits) {
      for (const way of graph.waysFrom(visit.place)) {
        const last = assume || !way.assumed ? take(visit, way) : undefined;
        if (last) return pathTo(sets, visit, last);
      }
    }
    return undefined;
  };

  if (cast.subject.disabled) return undefined;
  arrive(graph.start, SAFE, sets.all);
  for (let length = 1; waiting.size > 0 && length < below; length++) {
    let visits = waiting;
    waiting = new Map();
    do {
      const ways = expand(visits.values());
      if (ways) return { ways, length };
      [visits, midway] = [midway, new Map()];
    } while (visits.size > 0);
  }
  return undefined;
}

function pathTo(sets: Sets, end: Visit, last: Way): Way[] {
  const ways = [last];
  let needed = sets.and(end.set, before(sets, last.effects, sets.all));
  for (let visit = end; ; ) {
    const source = visit.sources.find(({ set }) => sets.and(set, needed) !== NONE);
    if (!source) return ways.reverse();
    ways.push(source.way);
    needed = sets.and(source.visit.set, before(sets, source.way.effects, needed));
    visit = source.visit;
  }
}
