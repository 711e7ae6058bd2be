import { type FSWatcher, watch } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { isSystemError } from './failure.js';

/** Not there, no folder, or closed to us. The folder above tells when that changes. */
const ABSENT = ['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'EPERM'];

/**
 * Reports changes at absolute paths, which need not exist yet and may be replaced at any time. It watches folders only:
 * a watch on each file would lose atomic saves, and use up the system's limit on a large project.
 */
export class Observer {
  private readonly folders = new Map<string, FSWatcher | undefined>();
  private readonly followed = new Set<string>();
  private readonly home = homedir() + sep;
  private closed = false;

  constructor(
    /** Also called for the neighbours of what is followed. */
    private readonly notify: (path: string, isFollowed: boolean) => void,
    private readonly fail: (error: unknown) => void,
  ) {}

  /** Follows a path, and each folder on the way to it. */
  follow(path: string): void {
    if (this.followed.has(path)) return;
    this.followed.add(path);
    const parent = dirname(path);
    // On macOS, watching a folder means sifting the events of all that lies below it.
    if (parent !== dirname(parent) && !this.home.startsWith(parent + sep)) this.list(parent);
  }

  /** Reports whatever happens directly in a folder. */
  list(folder: string): void {
    if (this.folders.has(folder)) return;
    this.follow(folder);
    this.attach(folder);
  }

  close(): void {
    this.closed = true;
    for (const watcher of this.folders.values()) watcher?.close();
  }

  private attach(folder: string): void {
    if (this.closed) return;
    this.folders.get(folder)?.close();
    this.folders.set(folder, undefined);
    try {
      const watcher = watch(folder, (type, name) => this.handle(type, join(folder, name ?? '')));
      // Windows ends the watch of a deleted folder with an error.
      watcher.on('error', () => this.handle('rename', folder));
      this.folders.set(folder, watcher);
    } catch (error) {
      if (!isSystemError(error) || !ABSENT.includes(error.code ?? '')) this.fail(error);
    }
  }

  private handle(type: string, path: string): void {
    if (this.folders.has(path)) {
      if (type === 'change') return;
      // A watch stays with its folder, and another folder may have the name now.
      const prefix = path + sep;
      for (const folder of this.folders.keys()) if (folder === path || folder.startsWith(prefix)) this.attach(folder);
    }
    this.notify(path, this.followed.has(path));
  }
}
