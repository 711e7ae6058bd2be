import { check } from './check/index.js';
import { type Diagnostic, diagnose, hasErrors, type Problem, reportTo } from './diagnostics/index.js';
import { type EmitOptions, emit, emitTypes, type GeneratedFile } from './emit/index.js';
import type { Project, Source } from './ir/index.js';
import { lower } from './lower/index.js';
import { parseProject } from './parse/index.js';
import { placeOf } from './parse/paths.js';
import type { ToolOptions } from './signatures/host.js';

export type { Code, Diagnostic, Location, Severity } from './diagnostics/index.js';
export { allCodes, explain, hasErrors, renderGithub, renderJson, renderPretty } from './diagnostics/index.js';
export type { Project, Source } from './ir/index.js';
export { LIMITS } from './parse/limits.js';
export { isSource } from './parse/paths.js';
export type { FileSystem, Store } from './signatures/host.js';

export interface Options extends EmitOptions, ToolOptions {}

export interface Analysis {
  /** Absent if there is an error. */
  readonly project: Project | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Compilation {
  /** Paths are relative to the output folder. Empty if there is an error. */
  readonly files: readonly GeneratedFile[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads and checks a project. Paths are relative to it, as in `skills/refund/skill.md`. */
export async function analyze(sources: readonly Source[], options: Options = {}): Promise<Analysis> {
  const problems: Problem[] = [];
  const syntax = await parseProject(sources, problems, options.cache);
  let project = syntax && lower(syntax, reportTo(problems), options.cache);
  const toolFiles = sources.filter(({ path }) => placeOf(path)?.role === 'tools');
  if (project && toolFiles.length > 0) {
    const { addSignatures } = await import('./signatures/index.js');
    project = await addSignatures(
      project,
      toolFiles,
      emitTypes(project),
      { store: options.cache, ...options },
      problems,
    );
  }
  if (project) check(project, await diagnose(problems), reportTo(problems));
  const diagnostics = await diagnose(problems);
  return { project: hasErrors(diagnostics) ? undefined : project, diagnostics };
}

/** Compiles a project to TypeScript. Writes nothing. */
export async function compile(sources: readonly Source[], options: Options = {}): Promise<Compilation> {
  const { project, diagnostics } = await analyze(sources, options);
  return { files: project ? emit(project, options) : [], diagnostics };
}
