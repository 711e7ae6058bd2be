import { lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { posix } from 'node:path';
import { ADAPTERS, type GeneratedFile } from '../../emit/index.js';
import { asGenerated, isDraft, isGenerated, mayReplace } from './ownership.js';

export type Files = readonly GeneratedFile[];

/** What a build must do to its output folder. Paths are relative to that folder, which is itself `.`. */
export interface Plan {
  /** Parents first. */
  readonly folders: readonly string[];
  readonly added: Files;
  readonly changed: Files;
  readonly stale: readonly string[];
  /** What is in the way and is not ours to replace. */
  readonly obstacles: readonly { readonly path: string; readonly reason: string }[];
}

/** Generated files lie here or at the top. The output folder may be shared with an app, whose folders are left unread. */
const GENERATED_FOLDERS = ['skills', 'runtime', ...ADAPTERS];

/** Reads only. With `previous`, the files that the last call wrote, it looks at just those that differ. */
export function planOutput(out: string, files: Files, previous?: Files): Plan {
  const plan = { folders: [] as string[], added: [] as GeneratedFile[], changed: [] as GeneratedFile[] };
  const obstacles: Plan['obstacles'][number][] = [];
  const states = new Map<string, 'present' | 'missing' | 'blocked'>();

  /** Nothing under a missing folder is looked up, so a first build asks the disk once. */
  function stateOf(folder: string): 'present' | 'missing' | 'blocked' {
    let state = states.get(folder);
    if (state) return state;
    state = folder === '.' ? 'present' : stateOf(posix.dirname(folder));
    if (state === 'present') {
      // The output folder itself may be a link: the user chose it.
      const stats = folder === '.' ? statSync(out, { throwIfNoEntry: false }) : look(folder);
      state = stats ? (stats.isDirectory() ? 'present' : 'blocked') : 'missing';
      if (stats && state === 'blocked') obstacles.push({ path: folder, reason: `${kindOf(stats)}, not a folder` });
    }
    if (state === 'missing') plan.folders.push(folder);
    states.set(folder, state);
    return state;
  }

  const look = (path: string): Stats | undefined => lstatSync(`${out}/${path}`, { throwIfNoEntry: false });
  const before = new Map(previous?.map(({ path, text }) => [path, text]));
  const known = stateOf('.') === 'present' && previous !== undefined;

  for (const file of files) {
    const { path, text } = file;
    if (known && before.get(path) === text) continue;
    const stats = stateOf(posix.dirname(path)) === 'present' ? look(path) : undefined;
    if (!stats) plan.added.push(file);
    else if (!stats.isFile()) obstacles.push({ path, reason: `${kindOf(stats)}, not a file` });
    else {
      const found = readFileSync(`${out}/${path}`, 'utf8');
      if (found === text || asGenerated(found) === text) continue;
      if (mayReplace(asGenerated(found))) plan.changed.push(file);
      else obstacles.push({ path, reason: 'a file that skillc did not generate' });
    }
  }
  if (stateOf('.') !== 'present') return { ...plan, stale: [], obstacles };

  const wanted = new Set(files.map(({ path }) => path));
  const isReachable = (folder: string): boolean =>
    folder === '.' || (isReachable(posix.dirname(folder)) && look(folder)?.isDirectory() === true);
  const others = (known ? [...before.keys()] : listOutput(out)).filter((path) => !wanted.has(path));
  const stale = others
    .filter((path) => isReachable(posix.dirname(path)) && look(path)?.isFile())
    .filter((path) => isDraft(path) || (path.endsWith('.ts') && isGenerated(`${out}/${path}`)));
  return { ...plan, stale, obstacles };
}

/** Follows no link, and leaves out the output of another project, which has a `machines.ts` of its own. */
function listOutput(out: string, prefix = ''): string[] {
  const entries = readdirSync(`${out}/${prefix}`, { withFileTypes: true });
  if (prefix !== '' && entries.some(({ name }) => name === 'machines.ts')) return [];
  return entries.flatMap((entry) => {
    if (!entry.isDirectory()) return prefix + entry.name;
    const isOurs = prefix === '' ? GENERATED_FOLDERS.includes(entry.name) : entry.name !== 'node_modules';
    return isOurs ? listOutput(out, `${prefix}${entry.name}/`) : [];
  });
}

function kindOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return 'a link';
  if (stats.isDirectory()) return 'a folder';
  return stats.isFile() ? 'a file' : 'a device or a pipe';
}
