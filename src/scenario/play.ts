import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../../templates/runtime/rules/json.js';
import type { Project, Result, Session } from '../../templates/runtime/session/index.js';
import { type Mismatch, mismatches } from './expect.js';
import { inputOf, sendStep } from './input.js';
import { createPlayer, type Observation } from './player.js';
import type { Scenario, ScenarioStep } from './scenario.js';

/** One command and what came of it. `step` is absent for `start()`. */
export interface Exchange {
  readonly step: ScenarioStep | undefined;
  readonly seen: Observation;
}

/** The first step of a scenario that went otherwise than it says. */
export interface Miss {
  readonly index: number;
  readonly mismatches: readonly Mismatch[];
  /** It went as it says, but not in the session that was saved and restored. */
  readonly restored: boolean;
  readonly conversation: readonly Exchange[];
}

/** Plays a scenario in two sessions side by side: one that lives on, and one that is restored before every command. */
export async function playScenario(project: Project, scenario: Scenario): Promise<Miss | undefined> {
  const [live, restoring] = [createPlayer(project, scenario, false), createPlayer(project, scenario, true)];
  const conversation: Exchange[] = [];
  const play = async (step?: ScenarioStep): Promise<[Observation, Observation]> => {
    const act = (session: Session): Promise<Result> => (step && sendStep(session, step)) ?? session.start();
    const seen = await live(act);
    conversation.push({ step, seen });
    return [seen, await restoring(act)];
  };

  let [seen, again] = await play();
  for (const [index, step] of scenario.steps.entries()) {
    const sends = inputOf(step) !== undefined;
    if (sends) [seen, again] = await play(step);
    const check = (observation: Observation): Mismatch[] => checkStep(project, step, sends, observation);

    const found = check(seen);
    if (found.length > 0) return { index, mismatches: found, restored: false, conversation };
    const drift = [...check(again), ...differences(seen, again)];
    if (drift.length > 0) return { index, mismatches: drift.slice(0, 1), restored: true, conversation };
  }
  return undefined;
}

/** If a command was refused against the scenario's word, or accepted, all else follows from that and is left out. */
function checkStep(project: Project, { expect = {} }: ScenarioStep, sends: boolean, seen: Observation): Mismatch[] {
  const [expected, actual] = [expect.refused ?? null, seen.result.ok ? null : seen.result.code];
  return sends && expected !== actual ? [{ key: 'refused', expected, actual }] : mismatches(project, expect, seen);
}

/** A restored session must match the original also in what the scenario does not look at. */
function differences(seen: Observation, again: Observation): Mismatch[] {
  return (['result', 'calls', 'view'] as const).flatMap((key) => {
    const [expected, actual] = [seen[key], again[key]] as unknown as [Json, Json];
    return isDeepStrictEqual(expected, actual) ? [] : { key, expected, actual };
  });
}
