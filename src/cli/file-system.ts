import { readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { FileSystem, ToolOptions } from '../signatures/host.js';
import { fileOf, type ProjectFolder } from './folder.js';
import { storeFor } from './store.js';

/** The coarsest clock of a file system in use, FAT's. Within one tick, a second write leaves the same times. */
const TICK_MS = 2000;

const slashed = (path: string): string => path.replaceAll(sep, '/');

function orNothing<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

const statOf = (path: string): Stats | undefined => orNothing(() => statSync(path, { throwIfNoEntry: false }));

function kindOf(path: string): 'file' | 'folder' | undefined {
  const stats = statOf(path);
  return stats?.isFile() ? 'file' : stats?.isDirectory() ? 'folder' : undefined;
}

/** The change time is in it because no program can set that back, as `cp -p` and `tar` do the other. */
function stampOf(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats || Date.now() - stats.ctimeMs < TICK_MS) return undefined;
  return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** The disk, as the compiler sees it from a project's tool files. */
export function fileSystemOf(folder: ProjectFolder): FileSystem {
  const realPath = (path: string): string => slashed(orNothing(() => realpathSync.native(path)) ?? path);
  return {
    root: realPath(folder.root),
    // Opening a pipe or a device could wait for ever.
    read: (path) => (kindOf(path) === 'file' ? orNothing(() => readFileSync(path, 'utf8')) : undefined),
    kindOf,
    realPath,
    stampOf,
    pathOf: (source) => slashed(relative(folder.root, fileOf(folder, source))),
  };
}

/** What `compile` and `analyze` need for the tool files of a project on the disk. */
export function toolOptions(folder: ProjectFolder): ToolOptions {
  return { fileSystem: fileSystemOf(folder), store: storeFor(folder.root) };
}
