import type { Nodes } from 'mdast';

/** A stretch of prose from which no marker, block or reference is read. */
export interface Opaque {
  readonly kind: 'code' | 'comment';
  readonly start: number;
  readonly end: number;
  /** If not, it runs to the end of the file. */
  readonly closed: boolean;
}

/** Links and emphasis say nothing of where code is, and authors who wrap sections in tags mean a fence there as code. */
const UNUSED = 'attention autolink codeIndented definition htmlFlow labelEnd labelStartImage labelStartLink'.split(' ');

/** mdast needs far more than linear time and memory for long lists and quotes, so it gets only this much of a line. */
const WINDOW = 200;

/** The fenced code and the comments that start between two offsets, in order. The last may end past `end`. */
export async function opaqueIn(text: string, start: number, end: number): Promise<Opaque[]> {
  const prose = text.slice(start, end);
  const found: Opaque[] = [];
  const known = new Map<string, Nodes[]>();
  const opener = /^[ \t>*+\d.)-]{0,60}(`{3,}|~{3,})|<!--/gm;
  for (let match = opener.exec(prose); match; match = opener.exec(prose)) {
    const [written, fence = ''] = match;
    const at = start + opener.lastIndex - (fence || written).length;
    const before = text.slice(Math.max(start, at - WINDOW), at).replace(/^.*\n/s, '');
    let code: Nodes | undefined;
    if (fence || before.includes('`')) {
      const line = before + text.slice(at, at + WINDOW).split('\n', 1);
      if (!known.has(line)) known.set(line, await codeIn(line));
      code = known.get(line)?.find((node) => holds(node, before.length));
    }
    if (fence ? code?.type !== 'code' : code) continue;
    const closer = fence ? closerOf(fence, before) : /-->/g;
    closer.lastIndex = at + 2;
    const closed = closer.test(text);
    const stretch = { start: at, end: closed ? closer.lastIndex : text.length, closed };
    found.push({ kind: fence ? 'code' : 'comment', ...stretch });
    opener.lastIndex = stretch.end - start;
  }
  return found;
}

function holds({ position }: Nodes, offset: number): boolean {
  return (position?.start.offset ?? 0) <= offset && offset < (position?.end.offset ?? 0);
}

/** Code that opens a list item or a quote also ends with it. */
function closerOf(fence: string, before: string): RegExp {
  const outside = before.trim() === '' ? '' : String.raw`|(?=\n[^\s>])`;
  return new RegExp(String.raw`\n[ \t>]*${fence[0]}{${fence.length},}$${outside}`, 'gm');
}

/** Fenced and inline code. */
async function codeIn(line: string): Promise<Nodes[]> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const nodes: Nodes[] = [fromMarkdown(line, { extensions: [{ disable: { null: UNUSED } }] })];
  for (const node of nodes) if ('children' in node) nodes.push(...node.children);
  return nodes.filter(({ type }) => type === 'code' || type === 'inlineCode');
}
