import { dirname, join, relative, resolve, sep } from 'node:path';
import { stubFiles } from '../../init/stubs.js';
import { fileOf } from '../folder.js';
import { openProject } from '../open.js';
import { inform, print, shown } from '../terminal.js';
import { createFiles, isTaken } from './create.js';
import { skillcOn, suggest, typed } from './steps.js';

export async function writeToolFiles(path: string, out: string | undefined): Promise<void> {
  const { folder, project } = await openProject(path);
  const output = out === undefined ? join(folder.root, 'generated') : resolve(out);
  const files = stubFiles(project, {
    exists: (source) => isTaken(fileOf(folder, source)),
    toOutput(source) {
      const way = relative(dirname(fileOf(folder, source)), output).replaceAll(sep, '/');
      return /^\.\.(\/|$)/.test(way) ? way : `./${way}`;
    },
  });
  if (files.length === 0) return inform('No tool lacks a tool file.\n');

  createFiles(new Map(files.map((file) => [fileOf(folder, file.path), file.text])));
  for (const file of files) print(`${shown(fileOf(folder, file.path))}: ${file.tools.join(', ')}\n`);
  const build = skillcOn(folder.root, 'build') + (out === undefined ? '' : ` --out ${typed(output)}`);
  inform('\nEach tool throws until you fill it in. Until then it writes no entry, which `check` may warn of.\n');
  suggest([[build, 'Generate the types that they import']]);
}
