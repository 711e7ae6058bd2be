import type { Report } from '../diagnostics/index.js';
import type { Name } from '../ir/index.js';
import { asName } from './shape.js';
import type { YamlNode } from './yaml-node.js';

/** Any text can be a name, so these would each declare a new tool, entry or response in silence. */
const SLIPS = [
  ['reference', /^@(tool|skill|block|memory)\./],
  ['sentence', / .*[.?!]$/],
  ['several', /, ?\w/],
  ['call', /\w\(.*\)$/],
  ['unseen', /[\u00AD\u200B\u2060\uFEFF]/],
] as const;

export type Slip = (typeof SLIPS)[number][0] | 'builtin';

function checked(name: Name | undefined, report: Report): Name | undefined {
  const [slip] = SLIPS.find(([, pattern]) => name && pattern.test(name.name.slice(0, 500))) ?? [];
  return name && slip ? report('bad-name', name.span, { name: name.name, slip }) : name;
}

/** The name of an entry or a response. */
export function asId(node: YamlNode | undefined, report: Report): Name | undefined {
  return checked(asName(node, report), report);
}

/** `mcp/<server>:<tool>` is `<tool>` wherever it stands, so that its gate holds under either spelling. */
export function toolNamed(written: Name, report: Report): Name | undefined {
  const { name, span } = written;
  if (!name.startsWith('mcp/')) return checked(written, report);
  const [, tool] = /^mcp\/[^:]+:(.+)$/.exec(name) ?? [];
  if (tool) return checked({ name: tool, span }, report);
  return report('wrong-shape', span, { label: '', expected: '`mcp/<server>:<tool>`', found: `\`${name}\`` });
}
