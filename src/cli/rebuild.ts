import { dirname, join } from 'node:path';
import { type Diagnostic, hasErrors, type Options } from '../index.js';
import { compileFolder } from './compile.js';
import { describeFailure } from './failure.js';
import type { ProjectFolder } from './folder.js';
import type { Files } from './output/plan.js';
import { type Changes, writeOutput } from './output/write.js';
import { type Reading, readProject, rereadProject } from './read.js';
import { type Watcher, watchProject } from './watcher.js';

export interface Build {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent after an error. */
  readonly changes: Changes | undefined;
  /** Why the project could not be read, or the output not written. */
  readonly failure?: string;
}

/**
 * Builds into `out` now and after each change, and mends output that is deleted or edited. After an error the last good
 * output stays. Resolves once the first build has been reported.
 */
export async function watchAndBuild(
  folder: ProjectFolder,
  out: string,
  options: Options,
  report: (build: Build) => Promise<void> | void,
): Promise<Pick<Watcher, 'close'>> {
  const cache = new Map<string, unknown>();
  /** The generated files and their folders: where each lies on the disk, and its path in the output. */
  const outputs = new Map([[out, '.']]);
  const followed = new Set<string>();
  let reading: Reading | undefined;
  let good: Files | undefined;
  /** What the output is known to hold. */
  let written: Files | undefined;
  let last: Build | undefined;

  function write(files: Files): Changes {
    const previous = written;
    written = undefined;
    try {
      const changes = writeOutput(out, files, previous);
      written = files;
      return changes;
    } finally {
      for (const { path } of files) if (!followed.has(path)) follow(path);
    }
  }

  function follow(path: string): void {
    followed.add(path);
    outputs.set(join(out, path), path);
    watcher.follow(join(out, path));
    if (!followed.has(dirname(path))) follow(dirname(path));
  }

  /** Our own writes come back as changes too. Those files are then found to be right. */
  function distrust(changed: readonly string[]): void {
    const paths = new Set(changed.flatMap((path) => outputs.get(path) ?? (out.startsWith(path) ? '.' : [])));
    if (paths.size === 0) return;
    // With no text, a file is compared with the disk again, or removed if it is no longer wanted.
    const marked = written?.map((file) => (paths.delete(file.path) ? { ...file, text: '' } : file));
    // What is left over is a folder, and anything in it may have changed.
    written = paths.size === 0 ? marked : undefined;
  }

  /** Gives nothing if there is no news. */
  async function build(inputs: readonly string[]): Promise<Build | undefined> {
    if (last && !last.failure && inputs.length === 0) {
      const changes = good && write(good);
      return changes?.written.length ? { ...last, changes: last.changes && changes } : undefined;
    }
    const earlier = reading;
    reading = undefined;
    reading = earlier ? rereadProject(folder, earlier, inputs) : readProject(folder);
    const given = { ...options, cache, fileSystem: watcher.fileSystem };
    const { files, diagnostics } = await compileFolder(folder, out, given, reading);
    if (!hasErrors(diagnostics)) good = files;
    const changes = good && write(good);
    return { diagnostics, changes: good === files ? changes : undefined };
  }

  async function run(changed: readonly string[]): Promise<void> {
    distrust(changed);
    const inputs = changed.filter((path) => !outputs.has(path) || folder.root.startsWith(path));
    const next = await build(inputs).catch(
      (error): Build => ({ diagnostics: [], changes: undefined, failure: describeFailure(error) }),
    );
    // A write that fails leaves changes of its own, which must not repeat its message.
    if (!next || (inputs.length === 0 && next.failure && next.failure === last?.failure)) return;
    last = next;
    await report(next);
  }

  const watcher = await watchProject(folder, (changed) => first.then(() => run([...changed])));
  const first = run([]);
  await first;
  return watcher;
}
