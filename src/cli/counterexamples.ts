import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScenarios } from '../scenario/write.js';
import type { Verdict } from '../verify/index.js';
import { Failure, reasonOf } from './failure.js';
import { asGenerated } from './output/ownership.js';
import { stemOf } from './save-scenario.js';
import { shown } from './terminal.js';

const MARK = '# Written by skillc verify, which replaces this file. Remove this line to keep it.\n';

/** Writes a scenario for each violated rule, removes that of a rule that now holds, and gives the files written. */
export function saveCounterexamples(folder: string, verdicts: readonly Verdict[]): string[] {
  const taken = new Set<string>();
  const files = verdicts.map((each) => {
    const stem = stemOf(each.rule.name);
    let file = join(folder, `${stem}.test.yml`);
    for (let number = 2; taken.has(file) || isUsers(file); number++) file = join(folder, `${stem}-${number}.test.yml`);
    taken.add(file);
    return { file, each };
  });
  try {
    return files.flatMap(({ file, each }) => {
      if (each.verdict === 'proved') rmSync(file, { force: true });
      if (each.verdict !== 'violated') return [];
      mkdirSync(folder, { recursive: true });
      writeFileSync(file, MARK + writeScenarios([each.counterexample.scenario]));
      return file;
    });
  } catch (error) {
    throw new Failure(`Cannot write to ${shown(folder)}: ${reasonOf(error)}.`);
  }
}

function isUsers(file: string): boolean {
  return existsSync(file) && !asGenerated(readFileSync(file, 'utf8')).startsWith(MARK);
}
