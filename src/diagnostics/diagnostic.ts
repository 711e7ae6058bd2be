export type Severity = 'error' | 'warning' | 'note';

/** A place in a file. Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** What a code frame shows: the line, or a window of a long one, and the part of it to underline. */
  readonly excerpt?: { readonly text: string; readonly start: number; readonly end: number };
}

/** Plain JSON. */
export interface Diagnostic extends Location {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly help?: string;
  readonly related?: readonly (Location & { readonly message: string })[];
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}
