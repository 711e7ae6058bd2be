// The places where a conversation can stand, whatever its memory, and the ways between them. It is built as it is
// searched, and all rules of a skill share it.
import { Refusal } from '../../../templates/runtime/rules/refusal.js';
import { createState, type Input } from '../../../templates/runtime/session/perform.js';
import { draftOf, holds, type State, tasksOf } from '../../../templates/runtime/session/state.js';
import { Undecided } from '../undecided.js';
import type { Effect } from '../values/effects.js';
import { drive, isAtTool } from './drive.js';
import { placeKey } from './key.js';
import { leadsIn, type Move, movesAt } from './moves.js';
import type { Correction } from './offer.js';
import { changeOf, hasChanged, openConsents } from './read-out.js';
import { advance, DEAD_END, type Picks, Trace } from './trace.js';
import type { World } from './world.js';

export interface Place {
  readonly id: number;
  readonly state: State;
  /** In the middle of a command, so that going on takes no further one. */
  readonly atTool: boolean;
  /** The entries that this command has changed, as far as an open question reads them out. */
  readonly changed: readonly string[];
  ways?: readonly Way[];
}

export interface Way {
  readonly input: Input | undefined;
  readonly effects: readonly Effect[];
  readonly assumed: boolean;
  /** Absent if the run ends here. */
  readonly to: Place | undefined;
}

export class Graph {
  readonly start: Place;
  private readonly places = new Map<string, Place>();
  private runs = 0;

  constructor(readonly world: World) {
    this.start = this.placeOf(createState(world.project, 'verify'));
  }

  waysFrom(place: Place): readonly Way[] {
    if (place.ways) return place.ways;
    const ways: Way[] = [];
    const moves = place.atTool ? [{}] : movesAt(this.world, place.state);
    // Running a `set` tells which corrections it can make, and those join the list.
    for (const move of moves as Move[]) {
      const corrections = new Map<number, Correction>();
      const found = (correction: Correction): void => void corrections.set(correction.at, correction);
      const { sending } = move;
      const asking = sending && !sending.correction ? { ...move, sending: { ...sending, found } } : move;
      const picks: Picks = [];
      do ways.push(...this.follow(place, asking, picks));
      while (advance(picks));
      for (const correction of corrections.values()) moves.push({ ...move, sending: { mustChange: true, correction } });
    }
    place.ways = ways;
    return ways;
  }

  private follow(from: Place, move: Move, picks: Picks): Way[] {
    const { world } = this;
    const { project, stage, limits, detours } = world;
    if (++this.runs > (detours ? limits.detourRuns : limits.runs)) {
      throw new Undecided('There are too many ways through the skill.');
    }
    world.onRun();
    const turn = {
      project,
      state: draftOf(from.state),
      events: from.changed.map(changeOf),
      ended: null,
      steps: 0,
      runs: 0,
    };
    const trace = new Trace(world, turn, picks);
    stage.oracle = trace;
    let to: Place | undefined;
    try {
      drive(trace, move);
      if (this.goesOn(from.state, turn.state, trace.assumed || !move.input)) {
        const shown = isAtTool(turn.state) ? openConsents(turn).flatMap((each) => each.shown) : [];
        to = this.placeOf(
          turn.state,
          shown.filter((key) => hasChanged(turn.events, key)),
        );
      }
    } catch (thrown) {
      if (thrown !== DEAD_END && !(thrown instanceof Refusal)) throw trace.fault ?? thrown;
    }
    if (trace.fault) throw trace.fault;

    const { effects, assumed } = trace;
    // A validator can have run before its command was refused.
    const matters = to ? to !== from || effects.some(({ kind }) => kind !== 'assume') : effects.some(isRun);
    return matters ? [{ input: move.input, effects, assumed, to }] : [];
  }

  private goesOn(before: State, after: State, assumed: boolean): boolean {
    const { cast, detours } = this.world;
    const hasRun = (state: State): boolean => tasksOf(state).some((task) => holds(task, cast.subject.id));
    if (!hasRun(after)) {
      const isOpening = before.phase === 'new' || isAtTool(before) || leadsIn(this.world, after);
      return after.phase === 'open' && !hasRun(before) && isOpening;
    }
    // For a proof, a guest that pauses the subject is among the assumed moves.
    return after.paused.length <= (detours || assumed ? 1 : before.paused.length);
  }

  private placeOf(state: State, changed: readonly string[] = []): Place {
    const key = placeKey(this.world.project, state) + changed.join();
    let place = this.places.get(key);
    if (!place) {
      const plain = { ...state, memory: this.world.open, returned: {}, unsettled: {} };
      place = { id: this.places.size, state: plain, atTool: isAtTool(state), changed };
      this.places.set(key, place);
    }
    return place;
  }
}

const isRun = (effect: Effect): boolean => effect.kind === 'outcome';
