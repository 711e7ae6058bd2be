import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bin } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, compare, node } from '../harness.js';
import { tenStepProject } from '../skills.js';

/** A whole process that draws a project, against one that only checks it. */
export default async function ({ folder, report }: Bench): Promise<void> {
  for (const count of [1, 30, 1000]) {
    const project = join(folder, String(count));
    writeTree(project, tenStepProject(count));
    for (const format of ['mermaid', 'svg']) {
      const row = await compare({
        name: `Graph as ${format}, ${count} ${count === 1 ? 'skill' : 'skills'}`,
        runs: count > 100 ? 3 : 11,
        subject: {
          run: () => node([bin, 'graph', project, '--format', format]),
          check: (printed) => assert.equal(printed.match(/>give_reference</g)?.length, count),
        },
        baseline: {
          run: () => node([bin, 'check', project, '--format', 'json']),
          check: (printed) => assert.ok(Array.isArray(JSON.parse(printed))),
        },
      });
      report(row);
    }
  }
}
