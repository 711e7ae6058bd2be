import { closest, type Report } from '../diagnostics/index.js';
import type { Name, Span } from '../ir/index.js';
import { qualifiedRef } from './condition.js';
import { findsKey, isMarkerLike } from './lookalikes.js';
import { asScalar, type Reading } from './shape.js';
import type { ConditionSyntax, EntryRef, PassageSyntax } from './syntax.js';
import { finder, nameIn, type Text, trimmed, WORD } from './text.js';
import { textOf, type YamlNode } from './yaml-node.js';

/** `@kind.name` outside an e-mail address, or a raw `session.scope.entry`. */
const REFERENCE = String.raw`(?<![\p{L}\p{N}_.@-])(?:@([A-Za-z]+)[.:](${WORD})(\.${WORD})?|session\.${WORD}\.${WORD})`;
const KINDS = ['block', 'skill', 'tool', 'memory'];
const findReferences = finder(REFERENCE);

/** Text for the model. A plain string among the `pieces` is fenced code, from which nothing is read. */
export function readPassage(
  pieces: readonly (Text | string)[],
  when: ConditionSyntax | undefined,
  span: Span,
  { report, mentions }: Reading,
): PassageSyntax {
  const parts: (string | EntryRef)[] = [];
  const names = { block: [] as Name[], skill: [] as Name[], tool: [] as Name[] };
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      parts.push(piece);
      continue;
    }
    let taken = 0;
    for (const match of referencesIn(piece.value)) {
      const [written, kind, name = ''] = match;
      const at = piece.spanOf(match.index, match.index + written.length);
      const escaped = /^(\\_\w*)+/.exec(piece.value.slice(match.index + written.length, match.index + 200))?.[0] ?? '';
      if (kind && KINDS.includes(kind) && (escaped || written[kind.length + 1] === ':')) {
        const whole = written + escaped;
        report('unread-reference', at, { written: whole, fix: whole.replace(':', '.').replaceAll('\\', '') });
      } else if (kind === 'tool' && name === 'mcp' && piece.value[match.index + written.length] === '/') {
        report('unread-reference', at, { written: `${written}/…`, fix: '@tool.<tool>' });
      } else if (kind === 'block' || kind === 'skill' || kind === 'tool') {
        names[kind].push(nameIn(piece, match.index + kind.length + 2, name));
      } else if (kind === 'memory') {
        const ref = qualifiedRef(written.slice(1), at);
        if (!ref) report('partial-entry', at, { written, prefix: '@memory' });
        if (!ref) continue;
        mentions.push({ ref });
        parts.push(piece.value.slice(taken, match.index), ref);
        taken = match.index + written.length;
      } else if (kind !== undefined) {
        const meant = kind === 'session' ? 'memory' : closest(kind, KINDS);
        if (meant) report('unread-reference', at, { written, fix: `@${meant}${written.slice(kind.length + 1)}` });
      } else if (!isMarkerLike(lineAround(piece.value, match.index))) report('raw-entry-in-prose', at, { written });
    }
    parts.push(piece.value.slice(taken));
  }
  const words = pieces.filter((piece) => typeof piece !== 'string');
  return { text: trimmed(parts), when, blocks: names.block, skills: names.skill, tools: names.tool, words, span };
}

/** A step's `instructions` or a block's `description`. */
export function readInstructions(node: YamlNode | undefined, reading: Reading): PassageSyntax | undefined {
  const scalar = asScalar(node, reading.report, 'text');
  if (!scalar) return undefined;
  const { span } = scalar;
  let flawed = findsKey(span, 'step', reading.report);
  // The lines as written, since `>` folds them into one.
  let start = span.start;
  for (const line of span.source.text.slice(span.start, span.end).split('\n')) {
    if (isMarkerLike(start === span.start ? line.replace(/^["']/, '') : line)) {
      const at = { ...span, start: start + line.search(/\S/), end: start + line.length };
      reading.report('marker-as-text', at, { inStep: true });
      flawed = true;
    }
    start += line.length + 1;
  }
  const report: Report = (code, ...rest) =>
    flawed && code === 'raw-entry-in-prose' ? undefined : reading.report(code, ...rest);
  return readPassage([textOf(scalar)], undefined, span, { ...reading, report });
}

/** Most text has none. */
function referencesIn(text: string): Iterable<RegExpExecArray> {
  return text.includes('@') || text.includes('session.') ? findReferences(text) : [];
}

function lineAround(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - 300), index);
  return before.slice(before.lastIndexOf('\n') + 1) + text.slice(index, index + 300).split('\n', 1);
}
