import type { Report } from '../diagnostics/index.js';
import type { Json, Source } from '../ir/index.js';
import { entryRef, qualifiedRef, readCondition } from './condition.js';
import {
  asList,
  asMap,
  asScalar,
  checkNumbers,
  mostlyKeys,
  oneOrMore,
  type Reading,
  required,
  wrongShape,
} from './shape.js';
import type { ButtonSyntax, Declarations, EntryRef, ResponseSyntax, TemplateSyntax, VariantSyntax } from './syntax.js';
import { finder, trimmed } from './text.js';
import { readYaml } from './yaml.js';
import { get, isEmpty, textOf, toJson, type YamlNode } from './yaml-node.js';

const findPlaceholders = finder(String.raw`(\{?)\{ ?([\p{L}_][\p{L}\p{M}\p{N}_.-]*) ?\}(\}?)`);

/** Gives nothing for a file without content, which is the same as no file. */
export function parseResponses(source: Source, report: Report): Declarations<ResponseSyntax> | undefined {
  const items = new Map<string, ResponseSyntax>();
  const root = readYaml(source, report);
  if (root && isEmpty(root)) return undefined;
  const file = asMap(root, report, 'a map that starts with `responses:`');
  const node = get(file, 'responses');
  if (file && node) mostlyKeys(file, ['responses', 'version'], 'responses.yml', report);
  else if (file?.fields.size) report('wrong-layout', file.span, { layout: 'responses' });
  const map = asMap(node, report, 'a map of response names to their variants');
  for (const { key, value } of map?.fields.values() ?? []) {
    const reading: Reading = { report, mentions: [] };
    const list = oneOrMore(value);
    if (list.length === 0) wrongShape(value, 'a list of one variant or more', report);
    const variants = list.flatMap((item) => readVariant(item, reading) ?? []);
    items.set(key.name, { name: key, variants, mentions: reading.mentions });
  }
  return { items, whole: map !== undefined || (node ? isEmpty(node) : file?.fields.size === 0) };
}

function readVariant(node: YamlNode, reading: Reading): VariantSyntax | undefined {
  const { report } = reading;
  let words: YamlNode | undefined = node;
  if (node.kind === 'map') {
    // Without quotes, `- Note: it is late` is a map to YAML.
    const isSentence = !get(node, 'text') && node.fields.size === 1 && /^[A-Z]|\s/.test([...node.fields.keys()].join());
    if (isSentence) return wrongShape(node, 'text', report);
    const clean = mostlyKeys(node, ['text', 'condition', 'buttons', 'metadata'], 'a variant', report);
    words = clean ? required(node, 'text', 'A variant', report) : get(node, 'text');
  }
  const metadata = asMap(get(node, 'metadata'), report);
  if (metadata) checkNumbers(metadata, report);
  return {
    text: readTemplate(words, reading),
    condition: readCondition(get(node, 'condition'), reading),
    buttons: asList(get(node, 'buttons'), report).flatMap((item) => readButton(item, reading) ?? []),
    metadata: metadata && (toJson(metadata) as Record<string, Json>),
    span: node.span,
  };
}

function readTemplate(node: YamlNode | undefined, { report, mentions }: Reading): TemplateSyntax {
  const scalar = asScalar(node, report, 'text');
  if (!scalar) return [];
  const text = textOf(scalar);
  const parts: (string | EntryRef)[] = [];
  const stray = /@memory(\.\w+\.\w+)/.exec(text.value);
  if (stray) {
    const span = text.spanOf(stray.index, stray.index + stray[0].length);
    report('unread-reference', span, { written: stray[0], fix: `{session${stray[1]}}` });
  }
  let taken = 0;
  for (const match of text.value.includes('{') ? findPlaceholders(text.value) : []) {
    const [written, before = '', name = '', after = ''] = match;
    const [start, end] = [match.index + before.length, match.index + written.length - after.length];
    if (before && after) {
      report('unread-reference', text.spanOf(start - 1, end + 1), { written, fix: `{${name}}` });
      continue;
    }
    const ref = entryRef(name, text.spanOf(start + 1, end - 1));
    mentions.push({ ref });
    parts.push(text.value.slice(taken, start), ref);
    taken = end;
  }
  return trimmed([...parts, text.value.slice(taken)]);
}

function readButton(node: YamlNode, reading: Reading): ButtonSyntax | undefined {
  const { report } = reading;
  if (node.kind !== 'map') return wrongShape(node, 'a list of `{ title, payload }`', report);
  if (!mostlyKeys(node, ['title', 'payload'], 'a button', report)) return undefined;
  const title = readTemplate(required(node, 'title', 'A button', report), reading);
  const scalar = asScalar(required(node, 'payload', 'A button', report), report, 'text');
  if (!scalar) return undefined;
  const payload = scalar.text.trim();
  if (!payload.startsWith('set:')) return { title, payload, write: undefined };

  const { spanOf, value } = textOf(scalar);
  const [from, equals] = [value.indexOf(':') + 1, value.indexOf('=')];
  const entry = equals > 0 && qualifiedRef(value.slice(from, equals).trim(), spanOf(from, equals));
  if (!entry) return wrongShape(scalar, '`set:session.<scope>.<entry>=<value>`', report);
  reading.mentions.push({ ref: entry });
  const span = spanOf(equals + 1, value.trimEnd().length);
  return { title, payload, write: { entry, spelling: value.slice(equals + 1).trim(), span } };
}
