import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Tree, writeTree } from './tree.js';

export * from './tree.js';

/** A new folder that holds `files`, removed when the running test ends. */
export function tempFolder(files: Tree = {}): string {
  const { path, remove } = lastingFolder(files);
  onTestFinished(remove);
  return path;
}

/** The same for a folder that several tests share: pass `remove` to `afterAll`. */
export function lastingFolder(files: Tree = {}): { path: string; remove: () => void } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'skillc-')));
  writeTree(path, files);
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}
