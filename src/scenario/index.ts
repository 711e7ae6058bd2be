import { diagnose, type Problem, reportTo } from '../diagnostics/index.js';
import type { Source } from '../ir/index.js';
import { type Failure, failuresOf } from './failure.js';
import { checkNames } from './names.js';
import { playScenario } from './play.js';
import { readScenarios } from './read.js';
import type { Subject } from './subject.js';

export { type Coverage, type Spot, watchCoverage } from './coverage.js';
export { type Failure, renderFailures } from './failure.js';
export { type FakeTool, fakeOf, fakeTool, fakeTools } from './fakes.js';
export { inputOf, sendStep, stepOf } from './input.js';
export { memoryOf } from './player.js';
export type * from './scenario.js';
export type { Subject } from './subject.js';
export { writeScenarios } from './write.js';

export interface Played {
  readonly passed: number;
  readonly failed: number;
  /** Empty only if the file has scenarios and all of them passed. */
  readonly failures: readonly Failure[];
}

/** Plays the scenarios of one file. If it has a mistake, none is played. */
export async function playScenarios(subject: Subject, file: Source | string): Promise<Played> {
  const problems: Problem[] = [];
  const report = reportTo(problems);
  const all = readScenarios(typeof file === 'string' ? { path: 'scenarios.test.yml', text: file } : file, report);
  for (const written of all) checkNames(subject, written, report);
  if (problems.length > 0) return { passed: 0, failed: 0, failures: await diagnose(problems) };

  const failed: Failure[][] = [];
  for (const written of all) {
    const miss = await playScenario(subject.loaded, written.scenario).catch((fault: Error) => {
      throw Object.assign(fault, { message: `${fault.message} (in the scenario "${written.scenario.name}")` });
    });
    if (miss) failed.push(await failuresOf(written, miss));
  }
  return { passed: all.length - failed.length, failed: failed.length, failures: failed.flat() };
}
