// Runs generated code in this process, on the same runtime that is copied into the output.
import { posix } from 'node:path';
import { build, type Plugin } from 'esbuild';
import * as xstate from 'xstate';
import * as runtime from '../../templates/runtime/index.js';
import * as session from '../../templates/runtime/session/index.js';
import { emit, type GeneratedFile } from '../emit/index.js';
import type { Project } from '../ir/index.js';

const PROVIDED = new Map<string, unknown>([
  ['xstate', xstate],
  ['runtime/index.js', runtime],
  ['runtime/session/index.js', session],
]);

function inMemory(files: readonly GeneratedFile[]): Plugin {
  const texts = new Map(files.map(({ path, text }) => [path.replace(/\.ts$/, '.js'), text]));
  return {
    name: 'generated',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
        const resolved = path.startsWith('.') ? posix.join(posix.dirname(importer), path) : path;
        return PROVIDED.has(resolved) ? { path: resolved, external: true } : { path: resolved, namespace: 'generated' };
      });
      bundler.onLoad({ filter: /./ }, ({ path }) => ({ contents: texts.get(path) ?? '', loader: 'ts' }));
    },
  };
}

/** The project as its sessions run it, without its tool files. Pass it to the runtime's `create` or `perform`. */
export async function load(project: Project): Promise<session.Project> {
  const { outputFiles } = await build({
    entryPoints: ['project.js'],
    bundle: true,
    write: false,
    format: 'cjs',
    logLevel: 'silent',
    plugins: [inMemory(emit(project))],
  });
  const module = { exports: {} as { project: session.Project } };
  new Function('module', 'require', outputFiles[0]?.text ?? '')(module, (path: string) => PROVIDED.get(path));
  return module.exports.project;
}
