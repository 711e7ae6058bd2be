import { slips } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';
import { qualifiedRef } from './condition.js';
import { asMap, checkNumbers, type Reading } from './shape.js';
import type { ArgumentMapSyntax, ArgumentSyntax } from './syntax.js';
import type { YamlMap, YamlNode } from './yaml-node.js';

export function readParameters(node: YamlNode | undefined, tool: Span, reading: Reading): ArgumentMapSyntax {
  const map = asMap(node, reading.report, 'a map of parameter names to values');
  if (!map) return { kind: 'map', fields: [], span: tool };
  checkNumbers(map, reading.report);
  return readMap(map, reading);
}

function readMap({ fields, span }: YamlMap, reading: Reading): ArgumentMapSyntax {
  const read = Array.from(fields.values(), ({ key, value }) => ({ key, value: readArgument(value, reading) }));
  return { kind: 'map', fields: read, span };
}

function readArgument(node: YamlNode, reading: Reading): ArgumentSyntax {
  const { span } = node;
  if (node.kind === 'map') {
    // Without quotes, `{session.a.b}` is a map to YAML.
    const [key = ''] = node.fields.keys();
    if (qualifiedRef(key, span)) reading.report('unread-reference', span, { written: `{${key}}`, fix: key });
    return readMap(node, reading);
  }
  if (node.kind === 'list') return { kind: 'list', items: node.items.map((it) => readArgument(it, reading)), span };
  const written = node.text.trim();
  const ref = /\s/.test(written) ? undefined : qualifiedRef(written.replace(/^@(?=memory)/, ''), span);
  if (ref) {
    reading.mentions.push({ ref });
    return ref;
  }
  const [, inner] = /[{@]\s?((?:session|memory)\.[\w-]+\.[\w-]+)/.exec(written) ?? [];
  if (inner) reading.report('unread-reference', span, { written, fix: inner });
  else if (/^session\.\S+$/.test(written)) reading.report('partial-entry', span, { written, prefix: 'session' });
  else {
    const fix = meantReference(written);
    if (fix) reading.report('unread-reference', span, { written, fix });
  }
  return { kind: 'literal', value: node.value, span };
}

/** For a value such as `sesion.pay.amount` or `{amount}`. */
function meantReference(written: string): string | undefined {
  const [, head, rest] = /^([A-Za-z]+)(\.\w+\.\w+)$/.exec(written) ?? [];
  if (head && Math.min(slips(head, 'session'), slips(head, 'memory')) <= 1) return `session${rest}`;
  const [, name] = /^\$?\{+ ?(\w+) ?\}+$/.exec(written) ?? [];
  return name && `session.<scope>.${name}`;
}
