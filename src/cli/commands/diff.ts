import { diff } from '../../diff/index.js';
import { report } from '../../diff/report.js';
import type { Project } from '../../index.js';
import { defineCommand } from '../command.js';
import { Failure } from '../failure.js';
import { findProject, type ProjectFolder } from '../folder.js';
import { analyzeFolder, frames, tally } from '../open.js';
import { inform, print } from '../terminal.js';

/** Warnings are for `check` to show. */
async function open(which: string, folder: ProjectFolder, cache: Map<string, unknown>): Promise<Project> {
  const { project, diagnostics } = await analyzeFolder(folder, { cache });
  if (project) return project;
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  inform(await frames(errors, 'stderr'));
  throw new Failure(`The ${which} project has ${tally(errors)}.`);
}

export const command = defineCommand({
  summary: 'Name the steps at which saved conversations could not resume',
  args: {
    '<old>': 'The project that saved the conversations',
    '<new>': 'The project that is to restore them',
  },
  options: { format: { choices: ['pretty', 'json'], help: 'A report (default), or one object' } },
  examples: ['skillc diff ../released .', 'skillc diff ../released/agent agent --format json'],

  async run([oldPath, newPath], { format = 'pretty' }) {
    const [old, next] = [findProject(oldPath), findProject(newPath)];
    const cache = new Map<string, unknown>();
    const found = diff(await open('old', old, cache), await open('new', next, cache));
    print(format === 'json' ? `${JSON.stringify(found, null, 2)}\n` : report(found));
    return found.resumes ? 0 : 1;
  },
});
