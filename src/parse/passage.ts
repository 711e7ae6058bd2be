import { closest } from '../diagnostics/index.js';
import type { Name, Span } from '../ir/index.js';
import { qualifiedRef } from './condition.js';
import { asScalar, type Reading } from './shape.js';
import type { ConditionSyntax, EntryRef, PassageSyntax } from './syntax.js';
import { nameIn, type Text, trimmed, WORD } from './text.js';
import { textOf, type YamlNode } from './yaml-node.js';

/** `@kind.name` outside an e-mail address, or a raw `session.scope.entry`. */
const REFERENCE = String.raw`(?<![\p{L}\p{N}_.@-])(?:@([A-Za-z]+)\.(${WORD})(\.${WORD})?|session\.${WORD}\.${WORD})`;
const KINDS = ['block', 'skill', 'tool', 'memory'];
let reference: RegExp | undefined;

/** A line that was surely meant as a marker: `if`, in any dress, and then an entry. */
export const MARKER_LIKE =
  /^[\s>*_`#+-]{0,40}(\d+\. )?(el(se ?)?)?if\b(:.{0,200}?|[\s*_`:(]+(not )?)(session|memory|agent)\.\w/i;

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
      if (kind === 'block' || kind === 'skill' || kind === 'tool') {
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
      } else if (!MARKER_LIKE.test(lineAround(piece.value, match.index))) report('raw-entry-in-prose', at, { written });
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
  const text = textOf(scalar);
  let start = 0;
  for (const line of text.value.split('\n')) {
    if (MARKER_LIKE.test(line)) {
      reading.report('marker-as-text', text.spanOf(start + line.search(/\S/), start + line.length), { inStep: true });
    }
    start += line.length + 1;
  }
  return readPassage([text], undefined, scalar.span, reading);
}

/** Unicode classes are slow to compile, and most text has no reference. */
function referencesIn(text: string): Iterable<RegExpExecArray> {
  if (!text.includes('@') && !text.includes('session.')) return [];
  reference ??= new RegExp(REFERENCE, 'gu');
  return text.matchAll(reference);
}

function lineAround(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - 300), index);
  return before.slice(before.lastIndexOf('\n') + 1) + text.slice(index, index + 10);
}
