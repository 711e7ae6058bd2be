import type { Json, Name, Scalar, Span } from '../ir/index.js';
import { type Text, textAt } from './text.js';

/** YAML with a span on every key and value, and with aliases and merges resolved. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

interface Base {
  /** The nearest key above it, by which messages name it. */
  readonly label: string;
  readonly span: Span;
}

export interface YamlScalar extends Base {
  readonly kind: 'scalar';
  readonly value: Scalar;
  /** The value as a string: for a number or a boolean, as written. */
  readonly text: string;
  readonly style: 'plain' | 'single' | 'double' | 'block';
}

export interface YamlList extends Base {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
}

export interface YamlMap extends Base {
  readonly kind: 'map';
  readonly fields: ReadonlyMap<string, YamlField>;
}

export interface YamlField {
  readonly key: Name;
  readonly value: YamlNode;
}

export function isEmpty(node: YamlNode | undefined): boolean {
  return node === undefined || (node.kind === 'scalar' && node.value === null);
}

export function get(map: YamlNode | undefined, key: string): YamlNode | undefined {
  return map?.kind === 'map' ? map.fields.get(key)?.value : undefined;
}

export function toJson(node: YamlNode): Json {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(toJson);
  return Object.fromEntries(Array.from(node.fields, ([key, { value }]) => [key, toJson(value)]));
}

/** A scalar's text, with positions that hold through quotes, escapes and folded lines. */
export function textOf(scalar: YamlScalar): Text {
  const { source, start, end } = scalar.span;
  if (scalar.style === 'plain' && end - start === scalar.text.length && source.text.startsWith(scalar.text, start)) {
    return textAt(scalar.span);
  }
  let offsets: Uint32Array | undefined;
  return {
    value: scalar.text,
    spanOf(from, to) {
      offsets ??= align(scalar);
      const first = offsets[from] ?? (offsets.at(-1) ?? start - 1) + 1;
      return { source, start: first, end: to > from ? (offsets[to - 1] ?? first) + 1 : first };
    },
  };
}

const ESCAPE_LENGTHS: Readonly<Record<string, number>> = { x: 4, u: 6, U: 10 };

/** The offset in the file of each character. YAML changes only white space and escapes, so the rest lines up. */
function align({ text, style, span }: YamlScalar): Uint32Array {
  const raw = span.source.text;
  const offsets = new Uint32Array(text.length);
  const isSpace = (character: string | undefined): boolean =>
    character === ' ' || character === '\n' || character === '\t';
  let at = style === 'block' ? raw.indexOf('\n', span.start) + 1 : span.start + (style === 'plain' ? 0 : 1);
  const escapes = (): boolean => style === 'double' && raw[at] === '\\';
  for (let index = 0; index < text.length; index++) {
    if (isSpace(text[index])) {
      offsets[index] = Math.min(at, span.end);
      continue;
    }
    while (at < span.end && (isSpace(raw[at]) || (escapes() && /[\snt]/.test(raw[at + 1] ?? '')))) {
      at += escapes() ? 2 : 1;
    }
    offsets[index] = Math.min(at, span.end);
    if (escapes()) {
      if (raw[at + 1] === 'U' && (text.codePointAt(index) ?? 0) > 0xffff) offsets[++index] = at;
      at += ESCAPE_LENGTHS[raw[at + 1] ?? ''] ?? 2;
    } else at += style === 'single' && raw[at] === "'" ? 2 : 1;
  }
  return offsets;
}
