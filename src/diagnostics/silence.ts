import type { Source, Span } from '../ir/index.js';
import { lineAt, linesOf } from './locate.js';

const COMMENT = /(?:#|<!--|\/\/) ?skillc-ignore:? +([a-z0-9-]+(?:(?:, *| +)[a-z0-9-]+)*)/g;
const silenced = new WeakMap<Source, ReadonlySet<string>>();

/** Whether a comment names the code at the end of the span's line, or alone on the line above. */
export function isSilenced(code: string, { source, start }: Span): boolean {
  if (!silenced.has(source)) silenced.set(source, new Set(commentsIn(source)));
  return silenced.get(source)?.has(`${lineAt(source, start)} ${code}`) ?? false;
}

function* commentsIn(source: Source): Iterable<string> {
  for (const { index, 1: codes = '' } of source.text.matchAll(COMMENT)) {
    const alone = /(^|\n)[ \t]*$/.test(source.text.slice(Math.max(0, index - 200), index));
    const line = lineAt(source, index);
    for (const code of codes.split(/[, ]+/)) {
      yield `${line} ${code}`;
      if (alone) yield `${line + 1} ${code}`;
      // A comment cannot stand inside a YAML `|` or `>` value, so one on its key's line or above covers it all.
      for (const inside of blockScalarLines(source, alone ? line + 1 : line)) yield `${inside} ${code}`;
    }
  }
}

function* blockScalarLines(source: Source, line: number): Iterable<number> {
  const textOf = (at: number): string | undefined =>
    at > linesOf(source).length ? undefined : source.text.slice(linesOf(source)[at - 1], linesOf(source)[at]);
  const [, lead] = /^([ -]*)\w+: +[|>]/.exec(textOf(line) ?? '') ?? [];
  if (lead === undefined) return;
  for (let at = line + 1, text = textOf(at); text !== undefined; text = textOf(++at)) {
    if (text.trim() !== '' && text.search(/\S/) <= lead.length) return;
    yield at;
  }
}
