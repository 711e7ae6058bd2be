import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
  write(join(root, 'src/parse/condition.generated.js'), parser);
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
  const module = `import type { Command } from './command.js';
export const version: string = '${manifest.version}';
export const commands = new Map<string, () => Promise<{ command: Command }>>([
${names.map((name) => `  ['${name}', () => import('./commands/${name}.js')],\n`).join('')}]);
`;
  write(join(root, 'src/cli/program.generated.ts'), module);
}

/**
 * Bundles a program to start fast: what lies behind an `import()` is parsed only when it is reached, and the chunks are
 * CommonJS, which spares Node's slower ES module loader. esbuild splits ES modules only, so each chunk is converted.
 */
export async function bundleProgram(entry, outdir) {
  const options = { entryPoints: [entry], outdir, outExtension: { '.js': '.cjs' }, write: false };
  const { outputFiles, metafile } = await build({ ...common, ...options });
  for (const { path, text } of outputFiles) {
    const lazy = text.replace(/\bimport\(("\.[^"]+-[A-Z0-9]{8}\.cjs")\)/g, 'Promise.resolve().then(() => require($1))');
    const { code } = await transform(lazy, {
      format: 'cjs',
      target: common.target,
      minify: true,
      define: { 'import.meta.url': '__fileUrl', 'import.meta.dirname': '__dirname' },
      banner: `'use strict';${text.includes('import.meta.url') ? FILE_URL : ''}`,
    });
    write(path, code, code.startsWith('#!') ? 0o755 : 0o644);
  }
  return metafile;
}

const FILE_URL = "const __fileUrl = require('node:url').pathToFileURL(__filename).href;";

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
  writeNotices(await Promise.all([page, bundleProgram('src/cli/main.ts', 'dist/cli'), bundleLibrary()]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildAll();
