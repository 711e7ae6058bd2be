import type { Span } from '../../ir/index.js';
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
