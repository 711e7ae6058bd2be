import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';
import peggy from 'peggy';

const root = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(root, path), 'utf8');
const manifest = JSON.parse(read('package.json'));

/** What users install stays outside the bundles; every other library goes in. */
const common = {
  absWorkingDir: root,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  // The same parser as ES modules, which shake, and without a look at `process.env` for each token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  chunkNames: 'chunks/[name]-[hash]',
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

function write(path, text, mode) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

function generateParser() {
  const parser = peggy.generate(read('grammar/condition.peggy'), { output: 'source', format: 'es' });
  write(join(root, 'src/parse/condition.generated.js'), parser.replace(/(?<=peg\$r\d+ = )\/(.+)\/u(?=;)/g, asciiFirst));
}

/** A Unicode class takes a millisecond to compile, so the parser looks ASCII characters up in a list made from it. */
function asciiFirst(literal, source) {
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const members = JSON.stringify(ascii.filter((char) => new RegExp(source, 'u').test(char)).join(''));
  return `{ test: (char) => (char < '\\x80' ? char !== '' && ${members}.includes(char) : ${literal}.test(char)) }`;
}

function generateTemplates() {
  const paths = readdirSync(join(root, 'templates'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(join(root, 'templates/').length).replaceAll('\\', '/'))
    .sort();
  const generate = (file, name, paths, prefix = '') => {
    // A checkout with CRLF must give the same output as any other.
    const texts = paths.map((path) => [path.slice(prefix.length), read(`templates/${path}`).replaceAll('\r\n', '\n')]);
    const value = JSON.stringify(Object.fromEntries(texts));
    write(join(root, file), `export const ${name}: Readonly<Record<string, string>> = ${value};\n`);
  };
  // Apart, so that a build does not load the starter.
  const starter = paths.filter((path) => path.startsWith('starter/'));
  const others = paths.filter((path) => !starter.includes(path));
  generate('src/emit/templates.generated.ts', 'templates', others);
  generate('src/init/starter.generated.ts', 'starter', starter, 'starter/');
}

function generateProgram() {
  const names = readdirSync(join(root, 'src/cli/commands')).flatMap((file) => /^(\w+)\.ts$/.exec(file)?.[1] ?? []);
  // The commands that users wait for most are imported at once too, which puts them in the chunk of `main.ts`.
  const module = `import type { Command } from './command.js';
import './commands/build.js';
import './commands/check.js';
export const version: string = '${manifest.version}';
export const commands = new Map<string, () => Promise<{ command: Command }>>([
${names.map((name) => `  ['${name}', () => import('./commands/${name}.js')],\n`).join('')}]);
`;
  write(join(root, 'src/cli/program.generated.ts'), module);
}

/**
 * Keeps all that `entry` loads at once in one chunk. esbuild groups files by the `import()`s that lead to them, so here
 * each `import()` of our own leads to the whole of `entry` as well.
 */
const oneCore = (entry) => ({
  name: 'one-core',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' && isOurs(resolveDir)
        ? { namespace: 'lazy', path: relative(root, join(resolveDir, path)) }
        : undefined,
    );
    bundler.onLoad({ namespace: 'lazy', filter: /./ }, ({ path }) => ({
      contents: `import './${entry}'; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: root,
    }));
  },
});

/** Keeps out of the start what a build does not need there. */
const lean = {
  name: 'lean',
  setup(bundler) {
    // Loading picocolors sets up `process.stdout`, which is a twentieth of a small build.
    bundler.onResolve({ filter: /^picocolors$/ }, ({ kind, resolveDir }) =>
      kind === 'import-statement' && isOurs(resolveDir) ? { namespace: 'colors', path: 'colors' } : undefined,
    );
    bundler.onLoad({ namespace: 'colors', filter: /./ }, () => ({
      contents: "export default { createColors: (enabled) => require('picocolors').createColors(enabled) };",
      resolveDir: root,
    }));
    // The templates are half of the program, and V8 reads JSON several times as fast as code.
    bundler.onLoad({ filter: /emit.templates\.generated\.ts$/ }, ({ path }) => {
      const json = toAscii(/ = (.*);$/s.exec(readFileSync(path, 'utf8').trimEnd())[1]);
      const name = `templates-${createHash('sha256').update(json).digest('hex').slice(0, 8)}.json`;
      write(join(root, 'dist/cli/chunks', name), json);
      return {
        contents: `import { readFileSync } from 'node:fs';
          export const templates = JSON.parse(readFileSync(import.meta.dirname + '/${name}').toString('latin1'));`,
      };
    });
  },
};

const isOurs = (folder) => folder.startsWith(join(root, 'src'));
const toAscii = (json) => json.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * Bundles a program to start fast: what lies behind an `import()` is parsed only when it is reached, and the chunks are
 * CommonJS, which spares Node's slower ES module loader. esbuild splits ES modules only, so each chunk is converted.
 */
export async function bundleProgram(entry, outdir, more = {}) {
  const options = { entryPoints: [entry], outdir, outExtension: { '.js': '.cjs' }, write: false };
  const { outputFiles, metafile } = await build({ ...common, ...options, ...more });
  for (const { path, text } of outputFiles) {
    const lazy = text.replace(/\bimport\(("\.[^"]+-[A-Z0-9]{8}\.cjs")\)/g, 'Promise.resolve().then(() => require($1))');
    const { code } = await transform(lazy, {
      format: 'cjs',
      target: common.target,
      minify: true,
      // V8 looks up the Unicode classes of each literal while it parses a file, even in code that never runs.
      supported: { 'regexp-sticky-and-unicode-flags': false },
      define: { 'import.meta.url': '__fileUrl', 'import.meta.dirname': '__dirname' },
      banner: `'use strict';${text.includes('import.meta.url') ? FILE_URL : ''}`,
    });
    write(path, code, code.startsWith('#!') ? 0o755 : 0o644);
  }
  return metafile;
}

const FILE_URL = "const __fileUrl = require('node:url').pathToFileURL(__filename).href;";

/** The command line: `main.ts` as a chunk, and `start.ts`, which runs that chunk, as `main.cjs`. */
async function bundleCli() {
  const entry = 'src/cli/main.ts';
  const metafile = await bundleProgram(entry, 'dist/cli', { plugins: [oneCore(entry), lean] });
  const [core, { imports }] = Object.entries(metafile.outputs).find(([, { inputs }]) => entry in inputs);
  const outside = imports.find(({ kind, external }) => kind === 'dynamic-import' && external);
  if (outside) throw new Error(`Cached bytecode cannot import('${outside.path}'). Import a file of ours that does.`);
  rmSync(join(root, 'dist/cli/main.cjs'));
  const define = { CORE: JSON.stringify(core.replace('dist/cli/', '')) };
  await bundleProgram('src/cli/start.ts', 'dist/cli', { entryNames: 'main', define });
  return metafile;
}

/** Each export `./dist/<name>.js` of package.json is built from `src/<name>.ts`. */
async function bundleLibrary() {
  const entryPoints = Object.values(manifest.exports)
    .flatMap((target) => target.default ?? [])
    .map((path) => path.replace(/^\.\/dist\/(.+)\.js$/, 'src/$1.ts'));
  return (await build({ ...common, entryPoints, outbase: 'src', outdir: 'dist' })).metafile;
}

function writeNotices(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  );
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const libraries = [...folders].sort().map((folder) => {
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return {
      ...JSON.parse(read(`${folder}/package.json`)),
      texts: files.map((file) => read(`${folder}/${file}`).trim()),
    };
  });
  const notices = libraries.map(({ name, version, license, repository, texts }) => {
    // Some packages of a monorepo are published without its licence file.
    const sibling = libraries.find(
      (it) => it.texts.length > 0 && repository?.url && it.repository?.url === repository.url,
    );
    return [`## ${name} ${version} (${license})`, ...(texts.length > 0 ? texts : (sibling?.texts ?? []))].join('\n\n');
  });
  write(join(root, 'dist/THIRD-PARTY-NOTICES.md'), `# Libraries bundled in skillc\n\n${notices.join('\n\n')}\n`);
}

/** The page of `skillc dev`, as text for its server to send. */
async function generatePage() {
  if (!existsSync(join(root, 'src/dev/page'))) return { outputs: {} };
  const entryPoints = ['src/dev/page/main.tsx', 'src/dev/page/main.css'];
  const options = { absWorkingDir: root, bundle: true, minify: true, target: 'es2022', metafile: true, write: false };
  const { outputFiles, metafile } = await build({ ...options, entryPoints, outdir: 'page' });
  const [script, style] = outputFiles.map(({ text }) => text);
  write(join(root, 'src/dev/page.generated.ts'), `export const page = ${JSON.stringify({ script, style })};\n`);
  return metafile;
}

export async function buildAll() {
  generateParser();
  generateTemplates();
  generateProgram();
  const page = await generatePage();
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  writeNotices(await Promise.all([page, bundleCli(), bundleLibrary()]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
