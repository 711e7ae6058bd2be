import type { Span } from '../ir/index.js';
import type { Code, FactsOf } from './catalogue/index.js';

/** What a stage found, not yet put into words, so that a clean build never loads the catalogue. */
export interface Problem {
  readonly code: Code;
  readonly span: Span;
  readonly facts: object;
}

export type Report = <C extends Code>(code: C, span: Span, facts: FactsOf<C>) => undefined;

export function reportTo(problems: Problem[]): Report {
  return (code, span, facts) => void problems.push({ code, span, facts });
}

/** The place for a problem with a file as a whole. */
export function wholeFile(path: string): Span {
  return { source: { path, text: '' }, start: 0, end: 0 };
}
