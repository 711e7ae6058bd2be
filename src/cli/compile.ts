import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { diagnose } from '../diagnostics/index.js';
import { type Compilation, compile, isSource, type Options } from '../index.js';
import { UsageError } from './failure.js';
import { toolOptions } from './file-system.js';
import { type ProjectFolder, sourcePathOf } from './folder.js';
import { forUser } from './open.js';
import { isSourceFolder, type Reading, readProject } from './read.js';
import { shown } from './terminal.js';

/** Compiles a project for the output folder `out`, an absolute path. Writes and shows nothing. */
export async function compileFolder(
  folder: ProjectFolder,
  out: string,
  options: Options = {},
  { sources, problems }: Reading = readProject(folder),
): Promise<Compilation> {
  if (problems.length > 0) return { files: [], diagnostics: forUser(folder, await diagnose(problems)) };

  // Imports are resolved from where a file really lies, whatever links led to it.
  const [realOut, realRoot] = [realPathOf(out), realPathOf(folder.root)];
  const fromProject = between(realRoot, realOut);
  const given = { ...toolOptions(folder), ...options, out: fromProject, toProject: between(realOut, realRoot) };
  const { files, diagnostics } = await compile(sources, given);

  const prefix = fromProject === '.' ? '' : `${fromProject}/`;
  // Most output folders can hold no source, which spares a look at each file.
  const top = sourcePathOf(folder, prefix).split('/')[0] ?? '';
  const mayClash = top === '' || isSourceFolder(top);
  if (mayClash && files.some(({ path }) => isSource(sourcePathOf(folder, prefix + path)))) {
    throw new UsageError(`The next build would take files in ${shown(out)} for tool files. Choose another folder.`);
  }
  return { files, diagnostics: forUser(folder, diagnostics) };
}

const between = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/') || '.';

/** Also of a path whose last parts do not exist yet. */
function realPathOf(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  return join(realPathOf(dirname(path)), basename(path));
}
