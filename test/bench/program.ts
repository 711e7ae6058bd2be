import { join } from 'node:path';
import { build } from 'esbuild';
import { bin, root } from '../support/paths.js';
import { writeTree } from '../support/tree.js';
import { node } from './harness.js';

/** Builds a project with the CLI, and gives the folder of its output. */
export function built(folder: string, files: Record<string, string>): string {
  writeTree(folder, files);
  node([bin, 'build', folder]);
  return join(folder, 'generated');
}

/** Bundles a module whose relative imports start in `test/bench`. */
export async function bundle(contents: string, options: object = {}): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, 'test/bench'), loader: 'ts' },
    nodePaths: [join(root, 'node_modules')],
    bundle: true,
    write: false,
    platform: 'node',
    ...options,
  });
  return outputFiles[0].text;
}
