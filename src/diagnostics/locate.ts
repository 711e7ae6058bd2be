import type { Source, Span } from '../ir/index.js';
import type { Location } from './diagnostic.js';

const WINDOW = 100;
const lineStarts = new WeakMap<Source, readonly number[]>();

export function linesOf(source: Source): readonly number[] {
  let starts = lineStarts.get(source);
  if (!starts) {
    const breaks = Array.from(source.text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length);
    starts = [source.text.startsWith('\uFEFF') ? 1 : 0, ...breaks];
    lineStarts.set(source, starts);
  }
  return starts;
}

/** The line, counted from 1, that holds an offset. */
export function lineAt(source: Source, offset: number): number {
  const starts = linesOf(source);
  let [low, high] = [1, starts.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle - 1] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function locate({ source, start, end }: Span): Location {
  const line = lineAt(source, start);
  const lineStart = Math.min(linesOf(source)[line - 1] ?? 0, start);
  const place = { file: source.path, line, column: start - lineStart + 1 };
  if (source.text === '') return place;
  const from = Math.max(lineStart, start - WINDOW);
  const [text = ''] = source.text.slice(from, start + 2 * WINDOW).split(/[\r\n]/, 1);
  return { ...place, excerpt: { text, start: start - from, end: Math.min(end - from, text.trimEnd().length) } };
}
