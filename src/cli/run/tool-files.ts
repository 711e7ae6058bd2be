// Runs a project's tool files in this process. They are bundled in memory, since Node 20 runs no TypeScript.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin, transform } from 'esbuild';
import type { ToolFunctions } from '../../../templates/runtime/session/index.js';
import { Failure, reasonOf } from '../failure.js';
import { fileOf } from '../folder.js';
import type { OpenProject } from '../open.js';

/** The bundle lies nowhere, so packages are imported by their full address and each file is told its own. */
const inPlace: Plugin = {
  name: 'in-place',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (pluginData === inPlace) return undefined;
      const found = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: inPlace });
      const isPackage = /[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path) && kind !== 'require-call';
      return isPackage ? { path: pathToFileURL(found.path).href, external: true } : undefined;
    });
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
      const text = readFileSync(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(text)) return undefined;
      const [url, filename, folder] = [pathToFileURL(path).href, path, dirname(path)].map((each) =>
        JSON.stringify(each),
      );
      const define = {
        'import.meta.url': `${url}`,
        'import.meta.filename': `${filename}`,
        'import.meta.dirname': `${folder}`,
        __filename: `${filename}`,
        __dirname: `${folder}`,
      };
      return { contents: (await transform(text, { loader: 'ts', sourcefile: path, define })).code };
    });
  },
};

/** By `<skill>.<tool>`. */
export async function importTools({ folder, project }: OpenProject): Promise<ToolFunctions> {
  const quote = JSON.stringify;
  const exports = [...project.skills.values()].flatMap(({ id, tools }) =>
    [...tools.values()].flatMap(({ name, signature }) =>
      signature
        ? `export { ${quote(name)} as ${quote(`${id}.${name}`)} } from ${quote(fileOf(folder, signature.file))};`
        : [],
    ),
  );
  if (exports.length === 0) return {};
  const from = quote(pathToFileURL(`${folder.root}/`).href);
  try {
    const { outputFiles } = await build({
      stdin: { contents: exports.join('\n'), resolveDir: folder.root },
      banner: { js: `const require = (await import('node:module')).createRequire(${from});` },
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      // Without a list, esbuild adds `module`, which Node does not know.
      conditions: [],
      logLevel: 'silent',
      plugins: [inPlace],
    });
    return await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? '')}`);
  } catch (error) {
    const reason = reasonOf(error).replace(/data:text\/javascript,\S+/g, 'the tool files');
    throw new Failure(`Cannot load the tool files: ${reason}\nWith --fake, the conversation runs without them.`);
  }
}
