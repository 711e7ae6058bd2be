import { parseCondition } from './condition.js';
import type { Body } from './fences.js';
import { type Line, linesIn } from './lines.js';
import { MARKER_LIKE, readPassage } from './passage.js';
import type { Reading } from './shape.js';
import type { ConditionSyntax, PassageSyntax } from './syntax.js';
import { type Text, textAt } from './text.js';

const MARKER = /^if ?:/i;
const ELSE = /^(else|elif|else ?if) ?:/i;
const READS_ENTRY = /(session|memory|agent)\./;
const HEADING = /^ {0,3}#{1,6}(\s|$)/;
const RULE = /^ {0,3}(=+|-{2,}|\*{3,}|_{3,})$/;

/** The passages of a skill: none if its body has only headings, comments and blank lines beside the blocks. */
export function readProse(body: Body, reading: Reading): PassageSyntax[] {
  const stretches = body.prose.map(({ span, opaque }) => linesIn(span, opaque));
  return stretches.some(hasWords) ? stretches.flatMap((lines) => passagesIn(lines, reading)) : [];
}

function hasWords(lines: readonly Line[]): boolean {
  return lines.some(({ text }, index) => {
    const underlined = /^ {0,3}(=+|-+)$/.test(lines[index + 1]?.text ?? '') && !MARKER.test(text);
    return text.trim() !== '' && !HEADING.test(text) && !RULE.test(text) && !underlined;
  });
}

function passagesIn(lines: readonly Line[], reading: Reading): PassageSyntax[] {
  const { report } = reading;
  const passages: PassageSyntax[] = [];
  let held: Line[] = [];
  let when: ConditionSyntax | undefined;
  let inParagraph = false;
  const close = (): void => {
    const passage = passageOf(held, when, reading);
    if (passage) passages.push(passage);
    if (when?.expression && passage?.text.length === 0) report('empty-marker', when.span, {});
    [held, when] = [[], undefined];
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
    else {
      if (ELSE.test(text) && !wrapped) report('else-marker', span, { word: text.slice(0, text.indexOf(':')) });
      else if (marks || (!code && MARKER_LIKE.test(text))) report('marker-as-text', span, { inStep: false });
      else if (code && /^\s*(`+|~+)[ :]*ordered_block/.test(text)) report('foreign-fence', span, { written: '```' });
      held.push(line);
    }
    inParagraph = text.trim() !== '' && !code && !HEADING.test(text) && !RULE.test(text);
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

function passageOf(
  lines: readonly Line[],
  when: ConditionSyntax | undefined,
  reading: Reading,
): PassageSyntax | undefined {
  const filled = lines.filter(({ text }) => text.trim() !== '');
  const [first = when, last = when] = [filled[0], filled.at(-1)];
  if (!first || !last) return undefined;
  const pieces = lines.flatMap(({ parts }) => [
    ...parts.map(({ span, code }) => (code ? textAt(span).value : textAt(span))),
    '\n',
  ]);
  return readPassage(pieces, when, { ...first.span, end: last.span.end }, reading);
}
