import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { emit } from '../../src/emit/index.js';
import { type Files, lowered } from './project.js';
import { root } from './shared.js';
import { type Tree, tempFolder, writeTree } from './temp.js';

export async function generated(files: Files, folder = 'generated'): Promise<Record<string, string>> {
  return Object.fromEntries(emit(await lowered(files)).map(({ path, text }) => [`${folder}/${path}`, text]));
}

/** A folder like a user's app, which can import `xstate`. */
export function appFolder(files: Tree): string {
  const folder = tempFolder({ 'package.json': '{ "type": "module" }', ...files });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** What the tool printed, if it failed. */
function complaints(folder: string, bin: string, args: readonly string[]): string {
  const run = spawnSync(process.execPath, [join(root, 'node_modules', bin), ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  return run.status === 0 ? '' : `${run.stdout}${run.stderr}` || `Exit status ${run.status}`;
}

export const HOSTS = {
  node: { module: 'nodenext', lib: ['es2022'], types: ['node'] },
  browser: { module: 'esnext', moduleResolution: 'bundler', lib: ['es2022', 'dom'], types: [] },
};

/** `tsc`'s errors under the options that generated code is promised to pass, and a few more. */
export function typeErrors(folder: string, host: object = HOSTS.node): string {
  const flags = `strict noUncheckedIndexedAccess exactOptionalPropertyTypes noUnusedLocals noUnusedParameters declaration
    emitDeclarationOnly verbatimModuleSyntax erasableSyntaxOnly noImplicitReturns noImplicitOverride skipLibCheck`;
  const switches = Object.fromEntries(flags.split(/\s+/).map((flag) => [flag, true]));
  const compilerOptions = { ...switches, ...host, target: 'es2022', rootDir: '.', outDir: '.declarations' };
  writeTree(folder, { 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  return complaints(folder, 'typescript/bin/tsc', []);
}

/** What our own lint rules find. */
export function lintErrors(folder: string, ...options: string[]): string {
  const { linter } = JSON.parse(readFileSync(join(root, 'biome.json'), 'utf8'));
  writeTree(folder, {
    'biome.json': JSON.stringify({ linter, files: { includes: ['**/*.ts', '!.declarations', '!*/runtime'] } }),
  });
  return complaints(folder, '@biomejs/biome/bin/biome', ['lint', '--error-on-warnings', '--colors=off', ...options]);
}
