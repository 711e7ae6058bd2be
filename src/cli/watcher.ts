import { existsSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { isSource } from '../parse/paths.js';
import type { FileSystem } from '../signatures/host.js';
import { describeFailure, reasonOf } from './failure.js';
import { fileSystemOf } from './file-system.js';
import { fileOf, type ProjectFolder } from './folder.js';
import { Observer } from './observer.js';
import { isSourceFolder, sourceAt, walkProject } from './read.js';
import { inform } from './terminal.js';

export interface Watcher {
  /** For the compiler. Whatever it looks at through this, such as a tool file's imports, is watched from then on. */
  readonly fileSystem: FileSystem;
  /** Watches one more absolute path, which need not exist. */
  follow(path: string): void;
  /** Also waits for a call of `onChange` that is under way. */
  close(): Promise<void>;
}

/** How long the disk must be quiet: after a source was saved, and after a folder or any other file changed. */
const QUIET_MS = { source: 10, other: 100 };

/** A package is installed and removed as a whole. */
const INSIDE_PACKAGE = /(?<=\/node_modules\/(@[^/]+\/)?[^/@][^/]*)\/.*/s;

/**
 * Calls `onChange` with the absolute paths that have changed, once they have come to rest, and never twice at once.
 * Read the project for the first time after this has resolved, so that no change is missed.
 */
export async function watchProject(
  folder: ProjectFolder,
  onChange: (changed: ReadonlySet<string>) => Promise<void> | void,
): Promise<Watcher> {
  const changed = new Set<string>();
  /** The links that lead to each path. */
  const links = new Map<string, Set<string>>();
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();

  const observer = new Observer((path, isFollowed) => {
    const source = sourceAt(folder, path);
    if (!isFollowed && !isSource(source) && !isSourceFolder(source)) return;
    changed.add(path);
    for (const [target, from] of links) {
      if (target === path || target.startsWith(path + sep)) for (const link of from) changed.add(link);
    }
    clearTimeout(timer);
    timer = setTimeout(enqueue, isSource(source) ? QUIET_MS.source : QUIET_MS.other);
  }, warnOnce());

  function followLink(link: string): void {
    for (const target of targetsOf(link)) {
      links.set(target, (links.get(target) ?? new Set<string>()).add(link));
      observer.follow(target);
    }
  }

  function survey(): void {
    observer.list(folder.root);
    if (!existsSync(folder.root)) return;
    walkProject(
      folder,
      (file, path, entry) => {
        if (entry.isSymbolicLink()) followLink(join(file));
        if (!isSource(path)) observer.list(join(file));
      },
      // A broken link to a folder is reported, and not visited.
      (_, { source }) => void followLink(fileOf(folder, source.path)),
    );
  }

  async function flush(): Promise<void> {
    const paths = new Set(changed);
    if (paths.size === 0) return;
    changed.clear();
    if ([...paths].some((path) => isSourceFolder(sourceAt(folder, path)) || folder.root.startsWith(path))) survey();
    else for (const path of paths) if (isSource(sourceAt(folder, path))) followLink(path);
    await onChange(paths);
  }

  function enqueue(): void {
    running = running.then(flush).catch((error) => inform(`error: ${describeFailure(error)}\n`));
  }

  survey();
  return {
    fileSystem: telling(fileSystemOf(folder), (path) => observer.follow(join(path.replace(INSIDE_PACKAGE, '')))),
    follow: (path) => observer.follow(path),
    async close() {
      observer.close();
      clearTimeout(timer);
      await running;
    },
  };
}

/** Each place that a link leads through, whether or not the last one exists. None for what is no link. */
function targetsOf(link: string): Set<string> {
  const hops = new Set([link]);
  try {
    for (const hop of hops) hops.add(resolve(realpathSync(dirname(hop)), readlinkSync(hop)));
  } catch {
    // The last hop is no link.
  }
  hops.delete(link);
  return hops;
}

/** Tells of each path before it is looked at, so that no later change to it is missed. */
function telling(files: FileSystem, tell: (path: string) => void): FileSystem {
  const told =
    <Answer>(ask: (path: string) => Answer) =>
    (path: string): Answer => {
      tell(path);
      return ask(path);
    };
  const { read, kindOf, stampOf } = files;
  return { ...files, read: told(read), kindOf: told(kindOf), ...(stampOf && { stampOf: told(stampOf) }) };
}

function warnOnce(): (error: unknown) => void {
  let warned = false;
  return (error) => {
    if (!warned)
      inform(`warning: Some folders are not watched: ${reasonOf(error)}. Raise the limit on file watches.\n`);
    warned = true;
  };
}
