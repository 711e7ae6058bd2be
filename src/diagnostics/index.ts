import type { Diagnostic } from './diagnostic.js';
import type { Problem } from './problem.js';

export type { Code } from './catalogue/index.js';
export * from './diagnostic.js';
export * from './problem.js';
export * from './render.js';
export * from './suggest.js';

/** Puts problems into words. Loads the catalogue only if there is one. */
export async function diagnose(problems: readonly Problem[]): Promise<Diagnostic[]> {
  return problems.length === 0 ? [] : (await import('./word.js')).word(problems);
}

/** What a code means, with a failing and a fixed example, in Markdown. Absent for an unknown code. */
export async function explain(code: string): Promise<string | undefined> {
  return (await import('./reference.js')).sectionOf(code);
}

export async function allCodes(): Promise<readonly string[]> {
  return (await import('./reference.js')).codes;
}
