import { type Report, slips } from '../diagnostics/index.js';
import type { Name, Source, Span } from '../ir/index.js';
import { type Opaque, opaqueIn } from './markdown.js';

export interface Body {
  /** The stretches between the blocks. */
  readonly prose: { readonly span: Span; readonly opaque: readonly Opaque[] }[];
  /** `body` is absent for a block that is never closed. */
  readonly blocks: { readonly id: Name; readonly body: Span | undefined }[];
  /** Every block was found. */
  whole: boolean;
}

/** Any line that may be meant as a fence. */
const FENCE_LIKE = /^[ \t\u00A0\u200B]*(?:\\?:::.*|(?:[>*-] )?:{0,2} ?ordered[_ -]?block[ \t]+id\b.*|[>*-] :::.*)$/gim;
const OPENER = /^(\s*:{3,}\s*ordered_block\s+id\s*=\s*)(?:"([^"]+)"|'([^']+)'|([^\s"'“‘=]+(?<![,;:])))$/;
const HIDDEN = /^[ \t]*(:::|if:)|@(block|skill|tool|memory)\./im;

/** Splits the body of a `skill.md`, from an offset on, into its blocks and the prose between them. */
export async function splitBody(source: Source, start: number, report: Report): Promise<Body> {
  const { text } = source;
  const body: Body = { prose: [], blocks: [], whole: true };
  let opaque: Opaque[] = [];
  let [proseStart, scanned, foreign] = [start, start, 0];
  for (;;) {
    const fence = find(FENCE_LIKE, source, scanned);
    const upTo = fence?.start ?? text.length;
    const found = await opaqueIn(text, scanned, upTo);
    for (const stretch of found) opaque.push(stretch);
    const last = found.at(-1);
    const open = last && !last.closed ? opaque.find((it) => hides(it, text)) : found.find((it) => runsOn(it, text));
    if (open) report('unclosed-markdown', { source, start: open.start, end: open.start + 3 }, { kind: open.kind });
    body.whole &&= !open;
    if (last && last.end > upTo) {
      scanned = last.end;
      continue;
    }
    const line = text.slice(upTo, fence?.end);
    if (fence && !opensBlock(line)) {
      const closes = /^\s*\\?:+$/.test(line);
      body.whole &&= !closes || foreign > 0;
      if (closes && foreign === 0) report('stray-fence', fence, {});
      else if (!closes) report('foreign-fence', fence, { written: line.trim() });
      foreign = Math.max(0, foreign + (closes ? -1 : 1));
      scanned = fence.end;
      continue;
    }
    body.prose.push({ span: { source, start: proseStart, end: upTo }, opaque });
    if (!fence) return body;
    opaque = [];
    proseStart = scanned = takeBlock(fence, line, body, report);
  }
}

/** One missing fence pairs all the later ones wrongly, so the code that hides something may seem closed. */
function hides({ kind, start, end, closed }: Opaque, text: string): boolean {
  return kind === 'comment' ? !closed : HIDDEN.test(text.slice(start, end));
}

/** Code that seems closed only because it takes in the next code, whose fence names a language. */
function runsOn({ kind, start, end }: Opaque, text: string): boolean {
  const code = kind === 'code' ? text.slice(start, end) : '';
  const [fence] = /^(`+|~+)/.exec(code) ?? [];
  const next = fence ? code.search(new RegExp(`\\n *${fence[0]}{${fence.length}}\\w`)) : -1;
  return next > 0 && HIDDEN.test(code.slice(0, next));
}

function opensBlock(line: string): boolean {
  const [word = ''] = /[a-z][\w -]{0,12}/i.exec(line) ?? [];
  return /\bid\s*[=:]|ordered/i.test(line) || slips(word, 'ordered_block') <= 3;
}

/** Gives the offset after the block. */
function takeBlock(fence: Span, line: string, body: Body, report: Report): number {
  const { source } = fence;
  // A fence that is indented further belongs to the text of a step.
  const next = find(new RegExp(`^[ \\t]{0,${line.search(/\S/) + 1}}\\\\?:::.*$`, 'gm'), source, fence.end);
  const closed = next !== undefined && /^\s*\\?:+\s*(<!--.*-->)?$/.test(source.text.slice(next.start, next.end));
  const [, lead, ...spellings] = OPENER.exec(line.replace(/ <!--.*-->$/, '').trimEnd()) ?? [];
  const name = spellings.find((spelling) => spelling !== undefined);
  if (lead === undefined || name === undefined) {
    if (/[“‘]/.test(line)) report('curly-quotes', fence, {});
    else report('bad-fence', fence, {});
    body.whole = false;
  } else {
    const start = fence.start + line.indexOf(name, lead.length);
    const id = { name, span: { source, start, end: start + name.length } };
    if (!closed) report('unclosed-block', fence, { id: name });
    body.blocks.push({ id, body: closed ? { source, start: fence.end + 1, end: next.start } : undefined });
  }
  return (closed ? next.end : next?.start) ?? source.text.length;
}

function find(pattern: RegExp, source: Source, from: number): Span | undefined {
  pattern.lastIndex = from;
  const match = pattern.exec(source.text);
  return match ? { source, start: match.index, end: match.index + match[0].length } : undefined;
}
