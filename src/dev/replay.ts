// Plays a script in a session of the real runtime, with every tool faked.
import type { JsonMap } from '../../templates/runtime/rules/json.js';
import type { Call } from '../../templates/runtime/rules/scene.js';
import {
  create,
  type Journal,
  type Project,
  type Result,
  type Session,
} from '../../templates/runtime/session/index.js';
import { placeOf } from '../scenario/expect.js';
import { type FakeTool, fakeTool, fakeTools } from '../scenario/fakes.js';
import { sendStep } from '../scenario/input.js';
import { memoryOf, type Observation } from '../scenario/player.js';
import type { Course, Move, Script } from './protocol.js';
import { Rejection } from './rejection.js';

type SkillCall = Parameters<Journal>[0];

export interface Played extends Observation {
  /** With the outcomes that were used, and no others. */
  readonly move: Move;
}

export interface Replay {
  readonly seeds: JsonMap;
  readonly dropped: readonly string[];
  /** Never empty. */
  readonly played: readonly Played[];
  /** The first call for which the script has no outcome. It is the last of its turn's `calls`. */
  readonly open: SkillCall | undefined;
  readonly drift: string | undefined;
}

export async function replay(project: Project, script: Script): Promise<Replay> {
  let unused: Move['outcomes'][number][] = [];
  let used: typeof unused = [];
  let calls: SkillCall[] = [];
  let open: SkillCall | undefined;

  const journal: Journal = (call, run) => {
    if (!open) calls.push(call);
    return run();
  };
  const act: FakeTool = (args, context) => {
    const call = calls.at(-1);
    const index = open ? -1 : unused.findIndex(({ tool }) => tool === call?.tool);
    const [outcome] = index < 0 ? [] : unused.splice(index, 1);
    if (outcome) used.push(outcome);
    else open ??= call;
    // A step whose tool throws stays where it is and writes nothing, which is how things stand while a tool runs.
    return fakeTool(outcome?.fake ?? { throws: 'No outcome yet.' })(args, context);
  };
  const tools = Object.fromEntries(Object.keys(fakeTools(project)).map((name) => [name, act]));
  const begin = (seeds: JsonMap): Session =>
    create(project, {}, { id: 'scenario', tools, journal, memory: memoryOf(project, seeds) });

  const { seeds, dropped } = sift(script.memory, begin);
  const session = begin(seeds);
  const played: Played[] = [];
  let drift: string | undefined;
  for (const { step, outcomes, course: before } of script.moves) {
    [unused, used, calls] = [[...outcomes], [], []];
    const result = await (step ? sendStep(session, step) : session.start());
    if (!result) throw new Rejection('A move needs a command.');
    const view = session.view();
    const course = courseOf(result, calls, placeOf(view));
    played.push({
      move: { step, outcomes: used, course: open ? undefined : course },
      result,
      calls,
      view,
      memory: session.memory,
    });
    drift = before && driftOf(before, course, open);
    if (open || drift) break;
  }
  return { seeds, dropped, played, open, drift };
}

/** An edit can take away an entry, or change its type. */
function sift(given: JsonMap, begin: (seeds: JsonMap) => unknown): Pick<Replay, 'seeds' | 'dropped'> {
  const dropped: string[] = [];
  const fitting = Object.entries(given).filter(([key, value]) => {
    try {
      return begin({ [key]: value });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      dropped.push(error.message);
      return false;
    }
  });
  return { seeds: Object.fromEntries(fitting), dropped };
}

function courseOf(result: Result, calls: readonly Call[], at: string | null): Course {
  return { refused: result.ok ? null : result.code, called: calls.map(({ tool }) => tool), at };
}

function driftOf(before: Course, now: Course, open: Call | undefined): string | undefined {
  const differs = (word: (course: Course) => string): string | undefined =>
    word(now) === word(before) ? undefined : `Before, it ${word(before)}. Now it ${word(now)}.`;
  const ran = differs(({ called }) => `ran ${called.join(', ') || 'no tool'}`);
  if (open) return ran;
  return (
    differs(({ refused }) => (refused ? `was refused as ${refused}` : 'was accepted')) ??
    ran ??
    differs(({ at }) => `led to ${at ?? 'no active skill'}`)
  );
}
