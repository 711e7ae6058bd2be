import type { Span } from '../ir/index.js';
import type { Opaque } from './markdown.js';

export interface Part {
  readonly span: Span;
  readonly code: boolean;
}

/** A line of prose without its comments. Fenced code is one line, however long. */
export interface Line {
  readonly text: string;
  readonly parts: readonly Part[];
  readonly span: Span;
}

/** A line that holds only a comment is left out, so that it ends no paragraph. */
export function* linesIn({ source, start, end }: Span, opaque: readonly Opaque[]): Iterable<Line> {
  let next = 0;
  for (let at = start; at < end; at++) {
    const lineStart = at;
    const parts: Part[] = [];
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
    if (!commented || text.trim() !== '') yield { text, parts, span: { source, start: lineStart, end: at } };
  }
}

/** Adds a line and its line break. Text that runs on unbroken stays one part, however many lines it has. */
export function append(parts: Part[], line: Line): void {
  const { source, end } = line.span;
  const lineBreak = { span: { source, start: end, end: Math.min(end + 1, source.text.length) }, code: false };
  for (const part of [...line.parts, lineBreak]) {
    const last = parts.at(-1);
    if (!last || last.code || part.code || last.span.end !== part.span.start) parts.push(part);
    else parts[parts.length - 1] = { span: { source, start: last.span.start, end: part.span.end }, code: false };
  }
}
