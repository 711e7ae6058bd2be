import { join } from 'node:path';
import { writeTree } from '../../support/tree.js';
import { coldRows } from '../cold.js';
import type { Bench } from '../harness.js';
import { tenStepProject } from '../skills.js';

const TARGETS = [
  [1, 1.25],
  [30, 0.6],
  [1000, 0.65],
];

/** A build of fully controlled skills into an empty folder. */
export default async function (bench: Bench): Promise<void> {
  const measure = await coldRows(bench, 'build');
  for (const [count, target] of TARGETS) {
    const project = join(bench.folder, String(count));
    writeTree(project, tenStepProject(count));
    const name = `Cold build, ${count} ${count === 1 ? 'skill' : 'skills'}`;
    await measure({ name, project, target, runs: count > 100 ? 5 : 21 });
  }
}
