import { ts } from 'ts-morph';

/** What decides where an import leads. The rest of a `tsconfig.json` must not change what a signature means. */
const TAKEN = ['paths', 'pathsBasePath', 'baseUrl', 'rootDirs', 'moduleSuffixes', 'preserveSymlinks', 'allowJs'];

const FIXED: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2022.d.ts'],
  types: [],
  strict: true,
  // Takes every import that `nodenext` does, and those without an extension.
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  resolveJsonModule: true,
  jsx: ts.JsxEmit.Preserve,
  noEmit: true,
};

/** From the `tsconfig.json` nearest to the project. A fault in it shows as an import that does not resolve. */
export function compilerOptions(root: string, files: ts.ModuleResolutionHost): ts.CompilerOptions {
  const host: ts.ParseConfigFileHost = {
    ...files,
    useCaseSensitiveFileNames: true,
    getCurrentDirectory: () => root,
    readDirectory: () => [],
    onUnRecoverableConfigFileDiagnostic: () => {},
  };
  const parse = (path: string | undefined) => (path ? ts.getParsedCommandLineOfConfigFile(path, {}, host) : undefined);

  const nearest = parse(ts.findConfigFile(root, files.fileExists));
  // Vite's starters keep their options in files that the nearest one only refers to.
  const referred = (nearest?.projectReferences ?? []).map((each) => parse(ts.resolveProjectReferencePath(each)));
  const isSolution = nearest?.raw?.files?.length === 0 && !nearest.options.paths;
  const { options = {} } = (isSolution && referred.find((config) => config?.options.paths)) || nearest || {};

  const forNode = options.moduleResolution !== ts.ModuleResolutionKind.Bundler;
  return {
    ...Object.fromEntries(TAKEN.map((name) => [name, options[name]])),
    ...FIXED,
    customConditions: [...(options.customConditions ?? []), ...(forNode ? ['node'] : [])],
  };
}
