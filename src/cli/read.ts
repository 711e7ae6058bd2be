import { isUtf8 } from 'node:buffer';
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { type Problem, type Report, reportTo, wholeFile } from '../diagnostics/problem.js';
import type { Source } from '../ir/index.js';
import { LIMITS } from '../parse/limits.js';
import { isSource } from '../parse/paths.js';
import { reasonOf } from './failure.js';
import { type ProjectFolder, sourcePathOf } from './folder.js';

export interface Reading {
  /** Sorted by path. */
  readonly sources: readonly Source[];
  /** What could not be read. The project must not be compiled without it. */
  readonly problems: readonly Problem[];
}

/** The folders that can hold sources. They nest no deeper than this, so a loop of links cannot trap the walk. */
const SOURCE_FOLDER = /^(tools|skills(\/[^/.][^/]*(\/tools)?)?)$/;

export function readProject(folder: ProjectFolder): Reading {
  const sources: (Source | undefined)[] = [];
  const problems: Problem[] = [];
  const report = reportTo(problems);

  function walk(prefix: string): void {
    for (const entry of readdirSync(`${folder.root}/${prefix}`, { withFileTypes: true })) {
      const file = `${folder.root}/${prefix}${entry.name}`;
      const path = sourcePathOf(folder, prefix + entry.name);
      try {
        if (isSource(path)) sources.push(readSource(file, path, report));
        else if (SOURCE_FOLDER.test(path) && isFolderToWalk(entry, file, folder.root)) walk(`${prefix}${entry.name}/`);
      } catch (error) {
        report('unreadable-file', wholeFile(path), { reason: `${reasonOf(error)}.` });
      }
    }
  }

  walk('');
  const read = sources.filter((source) => source !== undefined);
  return { sources: read.sort((a, b) => (a.path < b.path ? -1 : 1)), problems };
}

/** Absent if it was reported. */
export function readSource(file: string, path: string, report: Report): Source | undefined {
  try {
    const stats = statSync(file);
    // Opening a pipe or a device could wait for ever.
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > LIMITS.fileBytes) return void report('file-too-large', wholeFile(path), {});
    const source = { path, text: readFileSync(file, 'utf8') };
    const start = source.text.indexOf('\uFFFD');
    if (start < 0 || isUtf8(readFileSync(file))) return source;
    report('not-utf8', { source, start, end: start + 1 }, {});
  } catch (error) {
    report('unreadable-file', wholeFile(path), { reason: `${reasonOf(error)}.` });
  }
  return undefined;
}

/** Throws for a broken link that may have led to sources. One with a file's extension is only a stray. */
function isFolderToWalk(entry: Dirent, file: string, root: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  if (entry.name.includes('.') && !existsSync(file)) return false;
  // A link back to the project would make its own files pass for a skill's.
  return statSync(file).isDirectory() && realpathSync(file) !== realpathSync(root);
}
