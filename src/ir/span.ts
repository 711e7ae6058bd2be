/** A file of the project. `path` is relative to the project, with forward slashes. */
export interface Source {
  readonly path: string;
  readonly text: string;
}

/** A stretch of a source, as offsets into its text. Lines and columns are worked out only when shown. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** One use of a name, and where it stands. */
export interface Name {
  readonly name: string;
  readonly span: Span;
}
