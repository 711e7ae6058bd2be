import { posix } from 'node:path';
import { Project, ts } from 'ts-morph';
import type { Disk } from '../disk.js';
import type { Input } from '../reading.js';
import { compilerOptions } from './config.js';
import { GENERATED, Generated } from './generated.js';

/** Where ts-morph keeps the standard library, in memory. */
const LIBRARY = '/node_modules/typescript/lib';

/** Parsed once a process, since that is most of the work on a small project. */
const library = new Map<string, ts.SourceFile | undefined>();
const libraryHost = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();

/** The tool files and all that they import. It has a host of its own, so that every look at the disk is recorded. */
export function createProgram(input: Input, disk: Disk): ts.Program {
  const { root, outputs } = input;
  const generated = new Generated(input, disk);
  const toolFiles = new Map(Array.from(input.toolFiles, ([file, text]) => [posix.join(root, file), text]));
  const folders = new Set([...toolFiles.keys(), ...outputs.map((out) => `${out}/types.ts`)].flatMap(foldersAbove));
  const given = (path: string): string | undefined => toolFiles.get(path) ?? generated.texts.get(path);

  const files = {
    readFile: (path) => given(path) ?? disk.read(path),
    fileExists: (path) => toolFiles.has(path) || generated.isPromised(path) || disk.ask('kindOf', path) === 'file',
    directoryExists: (path) => folders.has(path.replace(/(?<=.)\/$/, '')) || disk.ask('kindOf', path) === 'folder',
    realpath: (path) => disk.ask('realPath', path),
    getCurrentDirectory: () => root,
  } satisfies ts.ModuleResolutionHost;

  const options = compilerOptions(root, files);
  const cache = ts.createModuleResolutionCache(root, (path) => path, options);

  function resolve(specifier: ts.StringLiteralLike, from: ts.SourceFile): ts.ResolvedModuleFull | undefined {
    // The generated types need no package, so XState's are not loaded.
    if (from.fileName.startsWith(GENERATED)) {
      const path = posix.join(from.fileName, '..', specifier.text.replace(/\.js$/, '.ts'));
      return generated.texts.has(path) ? moduleAt(path) : undefined;
    }
    const mode = ts.getModeForUsageLocation(from, specifier, options);
    const found = ts.resolveModuleName(specifier.text, from.fileName, options, files, cache, undefined, mode);
    const { resolvedModule } = found;
    const path = resolvedModule ? generated.replace(resolvedModule.resolvedFileName) : generated.guess(specifier);
    return path === undefined ? resolvedModule : moduleAt(path);
  }

  return ts.createProgram([...toolFiles.keys()], options, {
    ...files,
    getSourceFile(path, settings) {
      const parse = (text: string | undefined) =>
        text === undefined ? undefined : ts.createSourceFile(path, text, settings, true);
      if (!path.startsWith(`${LIBRARY}/lib.`)) return parse(files.readFile(path));
      if (!library.has(path)) library.set(path, parse(libraryHost.readFile(path)));
      return library.get(path);
    },
    resolveModuleNameLiterals: (specifiers, _path, _reference, _options, from) =>
      specifiers.map((specifier) => ({ resolvedModule: resolve(specifier, from) })),
    getDefaultLibLocation: () => LIBRARY,
    getDefaultLibFileName: () => `${LIBRARY}/lib.es2022.d.ts`,
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    writeFile: () => {},
  });
}

/** Whether the project's authors wrote it. */
export function isAuthored({ fileName }: ts.SourceFile): boolean {
  return !fileName.includes('/node_modules/') && !fileName.startsWith(GENERATED);
}

const moduleAt = (path: string): ts.ResolvedModuleFull => ({ resolvedFileName: path, extension: ts.Extension.Ts });

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
