import { isUtf8 } from 'node:buffer';
import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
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

export const isSourceFolder = (path: string): boolean => SOURCE_FOLDER.test(path);

/** The path by which the compiler would know an absolute one. Empty if that lies outside the project. */
export function sourceAt(folder: ProjectFolder, file: string): string {
  const prefix = join(folder.root, sep);
  return file.startsWith(prefix) ? sourcePathOf(folder, file.slice(prefix.length).replaceAll(sep, '/')) : '';
}

/** Visits each source, and each folder that can hold some before it is listed. */
export function walkProject(
  folder: ProjectFolder,
  visit: (file: string, path: string, entry: Dirent) => void,
  report?: Report,
  prefix = '',
): void {
  for (const entry of readdirSync(`${folder.root}/${prefix}`, { withFileTypes: true })) {
    const file = `${folder.root}/${prefix}${entry.name}`;
    const path = sourcePathOf(folder, prefix + entry.name);
    try {
      if (isSource(path)) visit(file, path, entry);
      else if (isSourceFolder(path) && isFolderToWalk(entry, file, folder.root)) {
        visit(file, path, entry);
        walkProject(folder, visit, report, `${prefix}${entry.name}/`);
      }
    } catch (error) {
      report?.('unreadable-file', wholeFile(path), { reason: `${reasonOf(error)}.` });
    }
  }
}

export function readProject(folder: ProjectFolder): Reading {
  const sources: (Source | undefined)[] = [];
  const problems: Problem[] = [];
  const report = reportTo(problems);
  walkProject(folder, (file, path) => isSource(path) && sources.push(readSource(file, path, report)), report);
  const read = sources.filter((source) => source !== undefined);
  return { sources: read.sort((a, b) => (a.path < b.path ? -1 : 1)), problems };
}

/** Reads only the `changed` files, which are absolute, if each was a source and still is. */
export function rereadProject(folder: ProjectFolder, earlier: Reading, changed: readonly string[]): Reading {
  const files = new Map(changed.map((file) => [sourceAt(folder, file), file]));
  const sources = earlier.sources.map((source) => {
    const file = files.get(source.path);
    files.delete(source.path);
    return file === undefined ? source : readSource(file, source.path, () => undefined);
  });
  const isWhole = earlier.problems.length === 0 && files.size === 0;
  return isWhole && sources.every((source) => source !== undefined) ? { sources, problems: [] } : readProject(folder);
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
