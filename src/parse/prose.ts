import type { Span } from '../ir/index.js';
import { parseCondition } from './condition.js';
import type { Body } from './fences.js';
import { append, type Line, linesIn, type Part } from './lines.js';
import { findsKey, isElseLike, isMarkerLike } from './lookalikes.js';
import { readPassage } from './passage.js';
import type { Reading } from './shape.js';
import type { ConditionSyntax, PassageSyntax } from './syntax.js';
import { type Text, textAt } from './text.js';

const MARKER = /^if[ \u00A0]?:/i;
const ELSE = /^(else|elif|else ?if) ?:/i;
const READS_ENTRY = /(session|memory|agent)\.\S/;
const MORE_CONDITION = /^\s*(and|or) [ (]*(not )?(session|memory|agent)\.\w/;
const HEADING = /^ {0,3}#{1,6}(\s|$)/;
const RULE = /^ {0,3}(=+|-{2,}|\*{3,}|_{3,})$/;

/** The passages of a skill: none if its body has only headings, comments and blank lines beside the blocks. */
export function readProse({ prose, whole }: Body, reading: Reading): PassageSyntax[] {
  if (!prose.some(({ span, opaque }) => hasWords(linesIn(span, opaque)))) return [];
  return prose.flatMap(({ span, opaque }) => passagesIn(linesIn(span, opaque), whole, reading));
}

function hasWords(lines: Iterable<Line>): boolean {
  let words: string | undefined;
  for (const { text } of lines) {
    // Underlined, they are a heading.
    if (words !== undefined && (MARKER.test(words) || !/^ {0,3}(=+|-+)$/.test(text))) return true;
    words = words === undefined && isWords(text) ? text : undefined;
  }
  return words !== undefined;
}

function isWords(text: string): boolean {
  return text.trim() !== '' && !HEADING.test(text) && !RULE.test(text);
}

/** `whole`: every fence was read, so that steps in the prose are a mistake of their own. */
function passagesIn(lines: Iterable<Line>, whole: boolean, reading: Reading): PassageSyntax[] {
  const { report } = reading;
  const passages: PassageSyntax[] = [];
  let held: Part[] = [];
  let extent: Span | undefined;
  let when: ConditionSyntax | undefined;
  let [inParagraph, worded] = [false, false];
  const close = (): void => {
    const span = extent ?? when?.span;
    const faulty = whole && held.some(({ span, code }) => !code && findsKey(span, 'prose', report));
    const pieces = held.map(({ span, code }) => (code || faulty ? textAt(span).value : textAt(span)));
    if (span) passages.push(readPassage(pieces, when, span, reading));
    if (when?.expression && !worded) report('empty-marker', when.span, {});
    [held, extent, when, worded] = [[], undefined, undefined, false];
  };

  for (const line of lines) {
    const { text, span } = line;
    const code = line.parts.some((part) => part.code);
    const wrapped = inParagraph && !when;
    const marks = !code && MARKER.test(text.trimStart()) && (!wrapped || READS_ENTRY.test(text));
    if (marks && MARKER.test(text)) {
      close();
      when = parseCondition(conditionOn(line), reading);
    } else if (text.trim() === '' && when) close();
    else if (when && !extent && MORE_CONDITION.test(text)) {
      if (when.expression) report('split-marker', span, {});
      when = { ...when, expression: undefined };
    } else {
      if (ELSE.test(text) && !wrapped) report('else-marker', span, { word: text.slice(0, text.indexOf(':')) });
      else if (marks || (!code && (isMarkerLike(text) || (!wrapped && isElseLike(text))))) {
        report('marker-as-text', span, { inStep: false });
      } else if (code && /^\s*(`+|~+)[ :]*ordered_block/.test(text)) report('foreign-fence', span, { written: '```' });
      append(held, line);
      if (text.trim() !== '') extent = { ...span, start: (extent ?? span).start };
      worded ||= isWords(text);
    }
    inParagraph = !code && isWords(text);
  }
  close();
  return passages;
}

/** What follows `if:`, with a comment turned to spaces so that positions hold. */
function conditionOn({ parts, span }: Line): Text {
  let value = '';
  for (const part of parts) value = value.padEnd(part.span.start - span.start) + textAt(part.span).value;
  const start = value.indexOf(':') + 1;
  return { ...textAt({ ...span, start: span.start + start }), value: value.slice(start) };
}
