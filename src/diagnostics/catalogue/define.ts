import type { Json, Span } from '../../ir/index.js';
import type { Severity } from '../diagnostic.js';
import type { Example } from '../example.js';

export interface Wording {
  /** What is wrong, and what would happen. */
  readonly message: string;
  /** The fix. */
  readonly help?: string | undefined;
  readonly related?: readonly { readonly span: Span; readonly message: string }[];
}

export interface Definition<Facts> {
  readonly severity: Severity;
  readonly word: (facts: Facts) => Wording;
  /** Markdown. */
  readonly explanation: string;
  /** A project that gets this code and no other error. */
  readonly failing: Example;
  /** The same project, with no diagnostic at all. */
  readonly fixed: Example;
}

export type NoFacts = Record<string, never>;

const define =
  (severity: Severity) =>
  <Facts extends object = NoFacts>(definition: Omit<Definition<Facts>, 'severity'>): Definition<Facts> => ({
    severity,
    ...definition,
  });

export const error = define('error');
export const warning = define('warning');
export const note = define('note');

/** The two examples: a project with `wrong` in one of its parts, and the same with `right` in its place. */
export function mend(failing: Example, wrong: string, right: string): { failing: Example; fixed: Example } {
  const swap = (_: string, part: unknown): unknown => (typeof part === 'string' ? part.replace(wrong, right) : part);
  return { failing, fixed: JSON.parse(JSON.stringify(failing), swap) as Example };
}

/** The source text of a span, on one line and cut short. */
export function quote({ source, start, end }: Span): string {
  return `\`${source.text.slice(start, Math.min(end, start + 80)).replace(/\s+/g, ' ')}${end > start + 80 ? '…' : ''}\``;
}

/** A value as a condition spells it. */
export function spell(value: Json): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return value === null ? 'None' : typeof value === 'string' ? `'${value}'` : JSON.stringify(value);
}

/** The `memory.yml` of a scope. */
export function memoryFile(scope: string): string {
  return scope === 'project' ? '`memory.yml`' : `\`skills/${scope}/memory.yml\``;
}
