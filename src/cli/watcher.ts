import { join, relative, sep } from 'node:path';
import { watch } from 'chokidar';
import { isSource } from '../parse/paths.js';
import { describeFailure } from './failure.js';
import { type ProjectFolder, sourcePathOf } from './folder.js';
import { inform } from './terminal.js';

export interface Watcher {
  /** Also waits for a call of `onChange` that is under way. */
  close(): Promise<void>;
}

/** Longer than the 50 ms in which chokidar drops a file's further changes, so the last of them is always read. */
const QUIET_MS = 60;

/**
 * Calls `onChange` once the project's sources have changed and come to rest, and never twice at once. Read the project
 * for the first time after this has resolved, so that no change is missed. `out` is an absolute folder to leave alone.
 */
export async function watchProject(
  folder: ProjectFolder,
  onChange: () => Promise<void> | void,
  out?: string,
): Promise<Watcher> {
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  let queued = false;

  const complain = (error: unknown): void => inform(`error: ${describeFailure(error)}\n`);
  const enqueue = (): void => {
    if (queued) return;
    queued = true;
    running = running
      .then(() => {
        queued = false;
        return onChange();
      })
      .catch(complain);
  };

  const watcher = watch(folder.root, {
    ignoreInitial: true,
    // The wait below already joins the removal and the addition of an atomic save.
    atomic: false,
    ignored: (path) => !isWatched(folder, join(path), out),
  });
  watcher.on('error', complain).on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(enqueue, QUIET_MS);
  });
  await new Promise<void>((resolve) => watcher.once('ready', resolve));

  return {
    async close() {
      await watcher.close();
      clearTimeout(timer);
      await running;
    },
  };
}

/** The sources and the folders that can hold them. All else, such as `node_modules`, is never walked. */
function isWatched(folder: ProjectFolder, file: string, out: string | undefined): boolean {
  if (file === folder.root) return true;
  if (file === out) return false;
  const path = sourcePathOf(folder, relative(folder.root, file).replaceAll(sep, '/'));
  return path === 'skills' || [path, `${path}/skill.md`, `${path}/tool.ts`].some(isSource);
}
