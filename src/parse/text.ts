import type { Name, Source, Span } from '../ir/index.js';

/** A string that knows where each part of it stands in its file. */
export interface Text {
  readonly value: string;
  spanOf(start: number, end: number): Span;
}

/** One word of an entry's or a reference's path, as a pattern. */
export const WORD = String.raw`[\p{L}\p{M}\p{N}_]+(?:-+[\p{L}\p{M}\p{N}_]+)*`;

/** A letter with its accents stored apart. Normalising all the text would also replace some rare Japanese letters. */
const DECOMPOSED = /.[\u0300-\u036F\u1160-\u11FF\u3099\u309A]+/g;

/** Undoes what editors do unseen: a byte-order mark, carriage returns, trailing spaces, split accents. No line moves. */
export function tidy(source: Source): Source {
  const text = source.text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/(?<![ \t])[ \t]+(?=\n|$)/g, '')
    .replace(DECOMPOSED, (letter) => letter.normalize());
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
