import type { Name, Source, Span } from '../ir/index.js';

/** A string that knows where each part of it stands in its file. */
export interface Text {
  readonly value: string;
  spanOf(start: number, end: number): Span;
}

/** One word of an entry's or a reference's path, as a pattern. */
export const WORD = String.raw`[\p{L}\p{M}\p{N}_]+(?:-+[\p{L}\p{M}\p{N}_]+)*`;

/**
 * Finds all matches of a pattern whose only Unicode classes are `L`, `M` and `N`, in brackets. These take milliseconds
 * to compile, so a text of ASCII and punctuation is searched without them.
 */
export function finder(pattern: string): (text: string) => Iterable<RegExpExecArray> {
  const narrow = pattern.replaceAll('\\p{L}', 'A-Za-z').replaceAll('\\p{M}', '').replaceAll('\\p{N}', '0-9');
  const ascii = new RegExp(narrow, 'g');
  let unicode: RegExp | undefined;
  return (text) => {
    if (!/[^\s -~\u2010-\u205E\u20A0-\u20BF]/.test(text)) return text.matchAll(ascii);
    unicode ??= new RegExp(pattern, 'gu');
    return text.matchAll(unicode);
  };
}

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
