import type { Problem } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';

// A Markdown formatter takes YAML for paragraphs and lists. It sets them off with blank lines, and then loses the nesting.

const SET_OFF = /^\s*---\n\n|:\n\n- /;
/** A key or `|` with its value at the same depth, or a key that was drawn into the list above it. */
const FLATTENED = /^(?:( *)- \S+:(?: [|>][+-]?)?\n\1 {2}|( *)\w+:(?: [|>][+-]?)?\n\2)[^\s-]|^ +\w+:\n\n- /m;
const OF_NESTING = new Set(['yaml-syntax', 'shallow-key', 'wrong-shape', 'unknown-key', 'duplicate-key']);

/** Where a problem of a `skill.md` shows the work of such a formatter. */
export function formatterTrace({ code, span }: Problem): Span | undefined {
  const { source, start, end } = span;
  const { text } = source;
  if (code === 'no-frontmatter') return /^\s*---\n\n(.*\n){0,200}## \w+:/.test(text) ? span : undefined;
  if (code === 'unclosed-block') {
    const closer = /\n *(?=:::)/g;
    closer.lastIndex = end;
    if (!closer.test(text) || text[closer.lastIndex - 1] !== ' ') return undefined;
    const at = closer.lastIndex;
    return text.slice(end, at).includes('steps:\n\n- ') ? { source, start: at, end: at + 3 } : undefined;
  }
  if (!OF_NESTING.has(code) || !SET_OFF.test(text)) return undefined;
  const above = text.slice(Math.max(0, start - 1000), start).split('\n');
  const below = text.slice(start, start + 1000).split('\n', 4);
  return FLATTENED.test(above.slice(-3).join('\n') + below.join('\n')) ? span : undefined;
}
