import type { Span } from '../ir/index.js';
import type { Opaque } from './markdown.js';

/** A line of prose without its comments. Fenced code is one line, however long. */
export interface Line {
  readonly text: string;
  readonly parts: readonly { readonly span: Span; readonly code: boolean }[];
  readonly span: Span;
}

/** A line that holds only a comment is left out, so that it ends no paragraph. */
export function linesIn({ source, start, end }: Span, opaque: readonly Opaque[]): Line[] {
  const lines: Line[] = [];
  let next = 0;
  for (let at = start; at < end; at++) {
    const lineStart = at;
    const parts: { span: Span; code: boolean }[] = [];
    let [text, commented, lineEnd] = ['', false, -1];
    const take = (to: number, code: boolean): void => {
      if (to > at) parts.push({ span: { source, start: at, end: to }, code });
      text += source.text.slice(at, to);
      at = to;
    };
    for (;;) {
      if (lineEnd < at) lineEnd = source.text.indexOf('\n', at);
      if (lineEnd < 0 || lineEnd > end) lineEnd = end;
      const stretch = opaque[next];
      if (!stretch || stretch.start >= lineEnd) break;
      next++;
      take(stretch.start, false);
      if (stretch.kind === 'code') take(stretch.end, true);
      else [at, commented] = [stretch.end, true];
    }
    // A run of blank lines is kept as one, so that it costs no more than its length.
    if (lineEnd === lineStart) while (lineEnd + 1 < end && source.text[lineEnd + 1] === '\n') lineEnd++;
    take(lineEnd, false);
    if (!commented || text.trim() !== '') lines.push({ text, parts, span: { source, start: lineStart, end: at } });
  }
  return lines;
}
