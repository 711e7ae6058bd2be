import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { shared } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { coldRows } from '../cold.js';
import type { Bench } from '../harness.js';
import { proseProject } from '../skills.js';

const target = 1.5;

/** A build into an empty folder, of projects that are mostly prose and of real ones. */
export default async function (bench: Bench): Promise<void> {
  const measure = await coldRows(bench, 'build');
  for (const [count, sections] of [
    [1, 3],
    [1, 200],
    [100, 10],
  ]) {
    const project = join(bench.folder, `prose-${count}-${sections}`);
    writeTree(project, proseProject(count, sections));
    const name = `Prose, ${count} ${count === 1 ? 'skill' : 'skills'} of ${sections} sections`;
    await measure({ name, project, target, runs: 7 });
  }

  if (!existsSync(shared('corpus'))) return console.log('The corpus is skipped: there is no ../shared.');
  for (const name of readdirSync(shared('corpus'))) {
    const project = shared('corpus', name);
    if (existsSync(join(project, 'skills'))) await measure({ name: `Corpus, ${name}`, project, target, runs: 11 });
  }
}
