import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { placeOf } from '../parse/paths.js';
import { Failure, UsageError } from './failure.js';
import { shown } from './terminal.js';

const SCENARIO_FILE = /\.test\.ya?ml$/i;

/** The arguments `[path] [files...]`. The path may be left out before a file, as it is by a shell's glob. */
export function splitArguments(args: readonly string[]): { path: string | undefined; given: readonly string[] } {
  const [first, ...rest] = args;
  if (first === undefined || !/\.ya?ml$/i.test(first)) return { path: first, given: rest };
  return { path: projectAround(dirname(resolve(first))), given: args };
}

function projectAround(folder: string): string | undefined {
  const marksProject = (name: string): boolean => name === 'skills' || placeOf(`skills/id/${name}`)?.role === 'skill';
  if (existsSync(folder) && readdirSync(folder).some(marksProject)) return folder;
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

/** The given files and the scenario files in the given folders, or else under `root`. Each once, and at least one. */
export function findScenarioFiles(root: string, given: readonly string[]): string[] {
  const found = (given.length > 0 ? given : [root]).flatMap((name) => {
    const path = [resolve(name), resolve(root, name)].find((each) => existsSync(each));
    if (path === undefined) throw new UsageError(`There is no file ${name}.`);
    const files = statSync(path).isDirectory() ? walk(path, new Set()) : [path];
    if (files.length === 0) throw new Failure(`There is no *.test.yml under ${shown(path)}, so nothing was tested.`);
    return files;
  });
  return [...new Set(found)];
}

/** `seen` holds real paths, so that a loop of links ends. */
function walk(folder: string, seen: Set<string>): string[] {
  const real = realpathSync.native(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    if (SCENARIO_FILE.test(entry.name)) return path;
    const isFolder = entry.isSymbolicLink() ? existsSync(path) && statSync(path).isDirectory() : entry.isDirectory();
    return isFolder ? walk(path, seen) : [];
  });
}
