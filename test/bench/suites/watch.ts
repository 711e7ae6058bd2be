import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { bin } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, compare, node } from '../harness.js';
import { tenStepProject, tenStepSkill } from '../skills.js';

/** What an edit replaces, with what, and the generated file that must then have the new word. */
const EDITS = [
  ['a condition', "'flood'", (word: string) => `'${word}'`, 'skills/claim_500/main.machine.ts'],
  ['a tool', 'dispatch_plumber', (word: string) => word, 'types.ts'],
] as const;

/** From saving a file until `--watch` reports the new output, against a whole process that builds into an empty folder. */
export default async function ({ folder, report }: Bench): Promise<void> {
  writeTree(folder, tenStepProject(1000));
  const child = spawn(process.execPath, [bin, 'build', folder, '--watch'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let round = 0;
  try {
    await lines.next();
    for (const [name, before, after, output] of EDITS) {
      const row = await compare({
        name: `Rebuild, 1,000 skills, edit to ${name}`,
        target: 0.05,
        runs: 7,
        subject: {
          // The watcher looks over what it has just written, as it would between two saves.
          prepare: () => sleep(300, round++),
          run() {
            const text = tenStepSkill('claim_500').replace(before, after(`word_${round}`));
            writeTree(folder, { 'skills/claim_500/skill.md': text });
            return lines.next();
          },
          check: () => assert.ok(readFileSync(join(folder, 'generated', output), 'utf8').includes(`word_${round}`)),
        },
        baseline: {
          prepare: () => sleep(300, round++),
          run: () => node([bin, 'build', folder, '--out', join(folder, `cold-${round}`)]),
          check: (printed) => assert.match(printed, /: 2\d\d\d files written/),
        },
      });
      report(row);
    }
  } finally {
    child.kill();
  }
}
