import type { Report } from '../diagnostics/index.js';
import type { Name } from '../ir/index.js';
import { explained } from './keys.js';
import type { Mention } from './syntax.js';
import { get, isEmpty, type YamlMap, type YamlNode, type YamlScalar } from './yaml-node.js';

export { mostlyKeys, onlyKeys } from './keys.js';

// Each reader takes a value that may be absent, and reports one of the wrong shape, which it then treats as absent.

/** What the readers of one file write to. */
export interface Reading {
  readonly report: Report;
  readonly mentions: Mention[];
}

export function wrongShape(node: YamlNode, expected: string, report: Report): undefined {
  if (explained.has(node)) return;
  const found = node.kind === 'scalar' ? (node.value === null ? 'empty' : `\`${node.text.slice(0, 40)}\``) : node.kind;
  report('wrong-shape', node.span, { label: node.label, expected, found });
}

export function asMap(node: YamlNode | undefined, report: Report, expected = 'a map'): YamlMap | undefined {
  if (!node || isEmpty(node)) return undefined;
  return node.kind === 'map' ? node : wrongShape(node, expected, report);
}

export function asList(node: YamlNode | undefined, report: Report, expected = 'a list'): readonly YamlNode[] {
  if (!node || isEmpty(node)) return [];
  return node.kind === 'list' ? node.items : (wrongShape(node, expected, report) ?? []);
}

/** A list, where one item may stand without the brackets. */
export function oneOrMore(node: YamlNode | undefined): readonly YamlNode[] {
  if (!node || isEmpty(node)) return [];
  return node.kind === 'list' ? node.items : [node];
}

export function asScalar(node: YamlNode | undefined, report: Report, expected: string): YamlScalar | undefined {
  if (!node) return undefined;
  return node.kind === 'scalar' && node.value !== null ? node : wrongShape(node, expected, report);
}

export function asText(node: YamlNode | undefined, report: Report): string | undefined {
  return isEmpty(node) ? undefined : asScalar(node, report, 'text')?.text.trim();
}

export function asTexts(node: YamlNode | undefined, report: Report): string[] {
  return oneOrMore(node).flatMap((item) => asText(item, report) ?? []);
}

export function asName(node: YamlNode | undefined, report: Report, expected = 'a name'): Name | undefined {
  const scalar = asScalar(node, report, expected);
  if (!scalar) return undefined;
  const name = scalar.text.trim();
  if (name === '') return report('wrong-shape', scalar.span, { label: scalar.label, expected, found: 'empty' });
  if (scalar.style === 'plain' && /^[“‘„]/.test(name)) return report('curly-quotes', scalar.span, {});
  return { name, span: scalar.span };
}

export function asNames(node: YamlNode | undefined, report: Report): Name[] {
  return oneOrMore(node).flatMap((item) => asName(item, report) ?? []);
}

/** The boolean that a value spells, YAML 1.1's words included. */
export function booleanIn(node: YamlNode): boolean | undefined {
  if (node.kind !== 'scalar') return undefined;
  if (typeof node.value === 'boolean') return node.value;
  if (/^(yes|on)$/i.test(node.text)) return true;
  return /^(no|off)$/i.test(node.text) ? false : undefined;
}

export function asFlag(node: YamlNode | undefined, report: Report): boolean | undefined {
  if (node?.kind === 'scalar' && /^(true|false)$/i.test(node.text)) return node.text.toLowerCase() === 'true';
  return node && (booleanIn(node) ?? wrongShape(node, '`true` or `false`', report));
}

/** Reports the numbers in a value that JSON cannot hold as written. */
export function checkNumbers(node: YamlNode, report: Report): void {
  if (node.kind === 'list') for (const item of node.items) checkNumbers(item, report);
  else if (node.kind === 'map') for (const { value } of node.fields.values()) checkNumbers(value, report);
  else if (typeof node.value === 'number' && !isExact(node.value, node.text)) {
    report('inexact-number', node.span, { written: node.text });
  }
}

export function isExact(value: number, written: string): boolean {
  if (/^[+-]?0\d+$/.test(written)) return value === 0;
  return /[.e]/i.test(written) && !written.startsWith('0x') ? Number.isFinite(value) : Number.isSafeInteger(value);
}

export function required(map: YamlMap, key: string, where: string, report: Report): YamlNode | undefined {
  return get(map, key) ?? report('missing-key', map.span, { name: key, where });
}
