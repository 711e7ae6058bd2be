import type { Name, Source, Span } from '../ir/index.js';

/** A string that knows where each part of it stands in its file. */
export interface Text {
  readonly value: string;
  spanOf(start: number, end: number): Span;
}

/** One word of an entry's or a reference's path, as a pattern. */
export const WORD = String.raw`[\p{L}\p{M}\p{N}_]+(?:-+[\p{L}\p{M}\p{N}_]+)*`;

/** Drops what editors add unseen: a byte-order mark, carriage returns and trailing spaces. No line or column moves. */
export function tidy(source: Source): Source {
  const text = source.text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/(?<![ \t])[ \t]+(?=\n|$)/g, '');
  return text === source.text ? source : { path: source.path, text };
}

export function textAt({ source, start, end }: Span): Text {
  return {
    value: source.text.slice(start, end),
    spanOf: (from, to) => ({ source, start: start + from, end: start + to }),
  };
}

export function nameIn(text: Text, start: number, name: string): Name {
  return { name, span: text.spanOf(start, start + name.length) };
}

/** Joins neighbouring strings and trims both ends. */
export function trimmed<Part extends object>(parts: readonly (string | Part)[]): (string | Part)[] {
  const joined: (string | Part)[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === 'string' && typeof last === 'string') joined[joined.length - 1] = last + part;
    else joined.push(part);
  }
  const first = joined[0];
  if (typeof first === 'string') joined[0] = first.trimStart();
  const last = joined.at(-1);
  if (typeof last === 'string') joined[joined.length - 1] = last.trimEnd();
  return joined.filter((part) => part !== '');
}
