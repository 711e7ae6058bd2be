import { join } from 'node:path';
import { writeTree } from '../../support/tree.js';
import { coldRows } from '../cold.js';
import type { Bench } from '../harness.js';
import { tenStepProject } from '../skills.js';

export default async function (bench: Bench): Promise<void> {
  const measure = await coldRows(bench, 'check');
  for (const count of [1, 30, 1000]) {
    const project = join(bench.folder, String(count));
    writeTree(project, tenStepProject(count));
    await measure({ name: `Check, ${count} ${count === 1 ? 'skill' : 'skills'}`, project, runs: count > 100 ? 3 : 15 });
  }
}
