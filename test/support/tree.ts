import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export type Tree = Readonly<Record<string, string | Uint8Array>>;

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
