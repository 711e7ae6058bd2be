import { fits } from '../../templates/runtime/rules/writes.js';
import type { Report } from '../diagnostics/index.js';
import type { Entry, Json, Span } from '../ir/index.js';
import { booleanIn, isExact } from '../parse/shape.js';
import { toJson, type YamlNode } from '../parse/yaml-node.js';

export type Typed = Pick<Entry, 'name' | 'type' | 'values' | 'items'>;

/** A YAML value for an entry. One that does not fit is reported, and gives `null`. */
export function valueFor(entry: Typed, node: YamlNode, report: Report): Json {
  const value = (entry.type === 'bool' ? booleanIn(node) : undefined) ?? toJson(node);
  if (fits(entry, value)) return value;
  report('wrong-value', node.span, { entry, value });
  return null;
}

/** The same for a value that the entry is given, where Python's `None` is most likely meant to clear it. */
export function givenValue(entry: Typed, node: YamlNode, report: Report): Json {
  const value = valueFor(entry, node, report);
  if (value === 'None' && node.kind === 'scalar' && node.style === 'plain' && !entry.values) {
    report('none-as-text', node.span, { name: entry.name });
  }
  return value;
}

/** The value of a `set:` payload, which is all text and so may spell any type. */
export function valueSpelt(entry: Typed, spelling: string, span: Span, report: Report): Json {
  const lower = spelling.toLowerCase();
  const [, , unquoted] = /^(["'])(.*)\1$/s.exec(spelling) ?? [];
  const text = unquoted ?? spelling;
  const readings: Json[] = [];
  if (lower === 'null' || spelling === 'None') return entry.values?.includes(spelling) ? spelling : null;
  if (lower === 'true' || lower === 'false') readings.push(lower === 'true');
  if (entry.type === 'bool' && /^(yes|on|no|off)$/.test(lower)) readings.push(lower === 'yes' || lower === 'on');
  if (/^-?\d+(\.\d+)?$/.test(spelling) && isExact(Number(spelling), spelling)) readings.push(Number(spelling));
  const sameLetters = entry.values?.filter((it) => typeof it === 'string' && it.toLowerCase() === text.toLowerCase());
  readings.push(text, ...(sameLetters?.length === 1 ? sameLetters : []));
  return readings.find((value) => fits(entry, value)) ?? report('wrong-value', span, { entry, value: text }) ?? null;
}
