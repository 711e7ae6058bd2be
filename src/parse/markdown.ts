import type { Nodes } from 'mdast';

/** A stretch of prose from which no marker, block or reference is read. */
export interface Opaque {
  readonly kind: 'code' | 'comment';
  readonly start: number;
  readonly end: number;
  /** What would close it, if it is still open where the prose ends. */
  readonly closer: RegExp | undefined;
}

/** Links and emphasis say nothing of where code is, and are what makes Markdown slow to parse. */
const UNUSED = ['attention', 'autolink', 'codeIndented', 'definition', 'labelEnd', 'labelStartImage', 'labelStartLink'];

/** The fenced code and the comments between two offsets, in order. */
export async function opaqueIn(text: string, start: number, end: number): Promise<Opaque[]> {
  const prose = text.slice(start, end);
  const hasComment = prose.includes('<!--');
  const needsParser = /```|~~~/.test(prose) || (hasComment && /`[^`\n]{0,200}<!--/.test(prose));
  const code = needsParser ? await codeIn(prose) : [];
  const found: Opaque[] = [];
  let comment = hasComment ? prose.indexOf('<!--') : -1;
  let taken = 0;
  for (const { from, to, fenced } of [...code, { from: prose.length, to: prose.length, fenced: false }]) {
    while (comment >= 0 && comment < from) {
      const close = prose.indexOf('-->', comment + 2);
      taken = close < 0 ? prose.length : close + 3;
      found.push({
        kind: 'comment',
        start: start + comment,
        end: start + taken,
        closer: close < 0 ? /-->/g : undefined,
      });
      comment = prose.indexOf('<!--', taken);
    }
    if (from < taken) continue;
    if (comment >= 0 && comment < to) comment = prose.indexOf('<!--', to);
    if (!fenced) continue;
    const closer = to >= prose.trimEnd().length ? missingCloser(prose.slice(from, to)) : undefined;
    found.push({ kind: 'code', start: start + from, end: start + to, closer });
  }
  return found;
}

function missingCloser(code: string): RegExp | undefined {
  const [fence = '```'] = /`{3,}|~{3,}/.exec(code) ?? [];
  const closer = String.raw`\n[ \t>]*${fence[0]}{${fence.length},}`;
  return new RegExp(`${closer}$`).test(code) ? undefined : new RegExp(`${closer}$`, 'gm');
}

/** Fenced and inline code, in order. */
async function codeIn(prose: string): Promise<{ from: number; to: number; fenced: boolean }[]> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  // Authors wrap sections in tags, and mean a fence inside one as code.
  const disabled = prose.includes('<!--') ? UNUSED : [...UNUSED, 'htmlFlow'];
  const pending: Nodes[] = [fromMarkdown(prose, { extensions: [{ disable: { null: disabled } }] })];
  const code = [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
    else if (node.type === 'code' || node.type === 'inlineCode') {
      const [from = 0, to = 0] = [node.position?.start.offset, node.position?.end.offset];
      code.push({ from, to, fenced: node.type === 'code' });
    }
  }
  return code;
}
