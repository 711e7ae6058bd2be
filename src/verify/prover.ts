// Decides the rules of one skill.
import type { Project as Loaded } from '../../templates/runtime/session/project.js';
import type { Skill } from '../ir/index.js';
import type { Claim } from './claim.js';
import { castOf, detourGuests, type Facts, guestsFor, referredIn } from './explore/cast.js';
import { Graph } from './explore/graph.js';
import { type Breach, search } from './explore/search.js';
import type { Stage } from './explore/stage.js';
import { createWorld } from './explore/world.js';
import { isGuarded } from './guarded.js';
import { canBeSilent, type Rule } from './rule.js';
import { type Limits, Undecided } from './undecided.js';
import { type Counterexample, replay } from './witness/replay.js';
import { scriptOf } from './witness/script.js';

export interface Bench {
  readonly facts: Facts;
  readonly stage: Stage;
  /** The project as sessions run it. It is loaded only if there is something to replay. */
  readonly real: () => Promise<Loaded>;
  readonly limits: Limits;
  readonly onRun: () => void;
}

/** Which other skills are played: those that can lead to the tool, all that text refers to, or all that could help. */
type Extent = 'least' | 'guests' | 'detours';

const ATTEMPTS = 40;

/** What a search gives, or else the limit that ended it. */
function attempt<T>(work: () => T): T | Undecided {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Undecided) return thrown;
    throw thrown;
  }
}

/** Whether the response's own conditions decide if the skill says it. */
function isConditional({ triggers, responses }: Skill, name: string): boolean {
  return triggers.some(({ when, response }) => when && response.name === name) || canBeSilent(responses.get(name));
}

export class Prover {
  private readonly graphs = new Map<string, Graph>();

  constructor(
    private readonly bench: Bench,
    private readonly skill: Skill,
    private readonly rules: readonly Rule[],
  ) {}

  /** Absent if the claim holds. */
  async refute(claim: Claim, name: string): Promise<Counterexample | Undecided | undefined> {
    const graph = attempt(() => this.graphFor(claim, 'least'));
    if (graph instanceof Undecided) return graph;
    return attempt(() => isGuarded(graph.world, claim)) === true ? undefined : this.explore(graph, claim, name);
  }

  /**
   * First come the conversations that stay with the skill. Then those in which other skills are assumed to do all that
   * they might: if none of them breaks the claim, no real one does. If one does, a real one is looked for.
   */
  private async explore(graph: Graph, claim: Claim, name: string): Promise<Counterexample | Undecided | undefined> {
    const direct = attempt(() => search(graph, claim, { assume: false, below: Infinity }));
    if (direct instanceof Undecided) return direct;
    const found = direct && (await this.witness(graph, direct, claim, name));
    const below = found ? direct.length : Infinity;

    const assumed = found || !direct ? attempt(() => search(graph, claim, { assume: true, below })) : direct;
    if (!assumed || assumed instanceof Undecided) return found ?? assumed;

    const real = (await this.throughOthers(claim, name, below)) ?? found;
    if (real) return real;
    if (direct) return new Undecided('A way to break it was found, but no real values that take that way.');

    // A hidden skill may write only after it has done what the claim demands, which shows once it is played.
    if (this.holdsIn('guests', claim)) return undefined;
    return new Undecided(
      'It can be broken if other skills write all that they may, but no conversation was found in which they do.',
    );
  }

  private async throughOthers(claim: Claim, name: string, below: number): Promise<Counterexample | undefined> {
    const graph = attempt(() => this.graphFor(claim, 'detours'));
    if (graph instanceof Undecided) return undefined;
    const breach = attempt(() => search(graph, claim, { assume: false, below }));
    return breach instanceof Undecided ? undefined : breach && this.witness(graph, breach, claim, name);
  }

  private holdsIn(extent: Extent, claim: Claim): boolean {
    const breach = (assume: boolean): unknown =>
      search(this.graphFor(claim, extent), claim, { assume, below: Infinity });
    return attempt(() => breach(false) ?? breach(true)) === undefined;
  }

  /** Whether no conversation at all runs the tool. */
  neverRuns({ skill, tool }: Claim): boolean {
    return this.holdsIn('least', { kind: 'never', skill, tool });
  }

  private async witness(graph: Graph, breach: Breach, claim: Claim, name: string): Promise<Counterexample | undefined> {
    const compares = graph.world.space.variables.some(({ entries }) => entries.length > 1);
    for (let nth = 0; nth < (compares ? ATTEMPTS : 1); nth++) {
      const script = attempt(() => scriptOf(graph.world, breach, nth));
      if (script instanceof Undecided) break;
      const played = script && (await replay(await this.bench.real(), claim, name, script));
      if (played) return played;
    }
    return undefined;
  }

  private graphFor(claim: Claim, extent: Extent): Graph {
    const { bench, skill, rules } = this;
    const { facts } = bench;
    const detours = extent === 'detours';
    const guests = extent === 'guests' ? referredIn(facts, skill) : guestsFor(facts, skill, claim.tool);
    const within = [...facts.relations.within(skill)];
    const response =
      claim.kind === 'after' && within.some((each) => isConditional(each, claim.name)) ? claim.name : undefined;

    const key = JSON.stringify([guests.map(({ id }) => id), response, detours]);
    const known = this.graphs.get(key);
    if (known) return known;
    const conditions = rules.flatMap(({ onlyIf }) => onlyIf ?? []);
    let cast = castOf(facts, skill, guests, conditions);
    if (detours) {
      const lifecycle = [...facts.project.skills.values()].filter((each) => each.lifecycle);
      cast = castOf(facts, skill, [...new Set([...guests, ...detourGuests(facts, cast)])], conditions, lifecycle);
    }
    const named = new Set(rules.flatMap(({ tool, after }) => [tool, ...after.map(({ name }) => name)]));
    const graph = new Graph(createWorld({ ...bench, cast, response, named, detours }));
    this.graphs.set(key, graph);
    return graph;
  }
}
