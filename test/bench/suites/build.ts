import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundleProgram } from '../../../esbuild.config.mjs';
import { bin } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, compare, node } from '../harness.js';
import { tenStepProject } from '../skills.js';

const TARGETS = [
  [1, 1.25],
  [30, 0.6],
  [1000, 0.65],
];

/** A whole process that builds into an empty folder, against one that only parses, bundled in the same way. */
export default async function ({ folder, report }: Bench): Promise<void> {
  await bundleProgram('test/bench/parse-only.ts', folder);

  for (const [count, target] of TARGETS) {
    const project = join(folder, String(count));
    writeTree(project, tenStepProject(count));
    let builds = 0;
    const out = (): string => join(project, `generated-${builds}`);
    const row = await compare({
      name: `Cold build, ${count} ${count === 1 ? 'skill' : 'skills'}`,
      target,
      runs: count > 100 ? 7 : 21,
      subject: {
        // A new folder each time: the disk would still be busy with removing the last one.
        prepare: () => builds++,
        run: () => node([bin, 'build', project, '--out', out()]),
        check() {
          for (let index = 0; index < count; index++) {
            assert.match(readFileSync(join(out(), `skills/claim_${index}/main.machine.ts`), 'utf8'), /give_reference/);
          }
        },
      },
      baseline: {
        run: () => node([join(folder, 'parse-only.cjs'), project]),
        check: (printed) => assert.deepEqual(JSON.parse(printed), { skills: count, steps: 10 * count }),
      },
    });
    report(row);
    rmSync(project, { recursive: true });
  }
}
