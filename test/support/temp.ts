import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export type Tree = Readonly<Record<string, string | Uint8Array>>;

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

export function writeTree(folder: string, files: Tree): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** The text of each file under `folder`, by its path from there. Links and `node_modules` are left out. */
export function readTree(folder: string, prefix = ''): Record<string, string> {
  const tree: Record<string, string> = {};
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile()) tree[prefix + entry.name] = readFileSync(path, 'utf8');
    if (entry.isDirectory() && entry.name !== 'node_modules') {
      Object.assign(tree, readTree(path, `${prefix}${entry.name}/`));
    }
  }
  return tree;
}
