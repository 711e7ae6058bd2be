import { type Diagnostic, diagnose, wholeFile } from './diagnostics/index.js';
import type { Project, Source } from './ir/index.js';

export type { Code, Diagnostic, Location, Severity } from './diagnostics/index.js';
export { allCodes, explain, hasErrors, renderGithub, renderJson, renderPretty } from './diagnostics/index.js';
export type { Project, Source } from './ir/index.js';
export { LIMITS } from './parse/limits.js';
export { isSource } from './parse/paths.js';

export interface Options {
  /** Keep one empty `Map` between builds, and only the files that changed are read again. */
  readonly cache?: Map<string, unknown>;
}

export interface Analysis {
  /** Absent if there is an error. */
  readonly project: Project | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Compilation {
  /** Paths are relative to the output folder. Empty if there is an error. */
  readonly files: readonly { readonly path: string; readonly text: string }[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads and checks a project. Paths are relative to it, as in `skills/refund/skill.md`. */
export async function analyze(_sources: readonly Source[], _options: Options = {}): Promise<Analysis> {
  return { project: undefined, diagnostics: await diagnose([{ code: 'no-skill', span: wholeFile('.'), facts: {} }]) };
}

/** Compiles a project to TypeScript. Writes nothing. */
export async function compile(sources: readonly Source[], options: Options = {}): Promise<Compilation> {
  const { diagnostics } = await analyze(sources, options);
  return { files: [], diagnostics };
}
