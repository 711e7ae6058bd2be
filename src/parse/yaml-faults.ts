import type { YAMLError } from 'yaml';
import type { Report } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';

/** What a line shows of the cause: the pattern marks the place. */
const CAUSES = [
  ['CODE_FENCE', /(?<=^ *)(```|~~~)/, 'a Markdown code fence is no part of YAML'],
  ['BULLET', /(?<=^ *)([*•–—] |-(?=[a-z]\w*:))/, 'an item of a list starts with a hyphen and a space'],
  ['NO_SPACE', /(?<=^[ -]*\w+):(?=[^\s/])/, 'no space follows this colon'],
] as const;

/** Names the cause where the text shows it, since the parser reports only the effect. */
export function reportSyntax({ code, message }: YAMLError, span: Span, whole: Span, report: Report): undefined {
  const { source } = span;
  const lineStart = source.text.lastIndexOf('\n', span.start - 1) + 1;
  const [line = '', next = ''] = source.text.slice(lineStart, Math.min(whole.end, span.start + 1000)).split('\n', 2);
  const at = (index: number): Span => ({ source, start: lineStart + index, end: lineStart + index + 1 });

  const indent = /^ *[\t\u00A0]/.exec(line);
  if (indent) return report('tab-in-yaml', at(indent[0].length - 1), { tab: indent[0].endsWith('\t') });
  if (code === 'TAB_AS_INDENT') return report('tab-in-yaml', span, { tab: true });
  const head = line.slice(0, 200);
  const space = head.search(/(?<=^ *-|^[ -]*\w+:)\u00A0/);
  if (space >= 0) return report('tab-in-yaml', at(space), { tab: false });
  if (/^ *\u00A0/.test(next))
    return report('tab-in-yaml', at(line.length + 1 + next.indexOf('\u00A0')), { tab: false });
  const curly = line.search(/(?<=(:|-) )[“‘]/);
  if (curly >= 0) return report('curly-quotes', at(curly), {});
  for (const [cause, pattern, detail] of CAUSES) {
    if (pattern.test(head)) return report('yaml-syntax', at(head.search(pattern)), { cause, detail });
  }
  // A key that is indented too far continues the value above it, which is where the parser stops.
  if (code === 'BLOCK_AS_IMPLICIT_KEY' && !/:( |$)/.test(line.slice(span.start - lineStart)) && /:( |$)/.test(next)) {
    const detail = 'this line is indented as more of the value above it, but has a key';
    return report('yaml-syntax', at(line.length + 1 + next.search(/\S/)), { cause: 'INDENT', detail });
  }
  const quote = /^Missing closing (["'])/.exec(message)?.[1];
  if (quote) {
    const opening = source.text.lastIndexOf(` ${quote}`, span.start) + 1;
    const place = opening > whole.start ? at(opening - lineStart) : span;
    return report('yaml-syntax', place, { cause: 'OPEN_QUOTE', detail: 'this quote is never closed' });
  }
  return report('yaml-syntax', span, { cause: code, detail: message.slice(0, 200) });
}
