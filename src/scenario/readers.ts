// Small readers of YAML that combine into the format's. What one gives counts only if nothing was reported.
import type { Json, JsonMap } from '../../templates/runtime/rules/json.js';
import type { Report } from '../diagnostics/index.js';
import { asName, asScalar, booleanIn, checkNumbers, onlyKeys, required, wrongShape } from '../parse/shape.js';
import { isEmpty, toJson, type YamlNode } from '../parse/yaml-node.js';

export type Reader<T> = (node: YamlNode, report: Report) => T | undefined;

export const text: Reader<string> = (node, report) => asScalar(node, report, 'text')?.text;

export const name: Reader<string> = (node, report) => asName(node, report)?.name;

/** For a place where a name can stand too: in quotes, `yes` is one. */
export function isFlag(node: YamlNode): boolean {
  return node.kind === 'scalar' && node.style === 'plain' && booleanIn(node) !== undefined;
}

export const yes: Reader<true> = (node, report) => booleanIn(node) || wrongShape(node, '`true`', report);

export const json: Reader<Json> = (node, report) => {
  checkNumbers(node, report);
  return toJson(node);
};

export const values: Reader<JsonMap> = mapOf(json, 'a map of names to values');

export function oneOf<const T extends string>(kind: string, choices: readonly T[]): Reader<T> {
  return (node, report) => {
    const given = name(node, report);
    if (given === undefined || choices.includes(given as T)) return given as T;
    report('unknown-in-scenario', node.span, { kind, name: given, known: () => choices });
  };
}

/** Takes `null` only where it is spelled out: a value that was forgotten must not become an expectation. */
export function orNull<T>(read: Reader<T>): Reader<T | null> {
  return (node, report) => (node.kind === 'scalar' && node.value === null && node.text ? null : read(node, report));
}

/** One item may stand without the brackets. */
export function listOf<T>(read: Reader<T>): Reader<T[]> {
  return (node, report) => {
    if (isEmpty(node)) return wrongShape(node, 'a list, or `[]` for none', report);
    return (node.kind === 'list' ? node.items : [node]).map((item) => read(item, report) as T);
  };
}

export function filledListOf<T>(read: Reader<T>, expected: string): Reader<T[]> {
  return (node, report) => {
    if (node.kind !== 'list') return wrongShape(node, expected, report);
    if (node.items.length === 0) report('wrong-shape', node.span, { label: node.label, expected, found: 'empty' });
    return listOf(read)(node, report);
  };
}

export function mapOf<T>(read: Reader<T>, expected: string): Reader<Record<string, T>> {
  return (node, report) => {
    if (node.kind !== 'map') return wrongShape(node, expected, report);
    return Object.fromEntries(Array.from(node.fields, ([key, { value }]) => [key, read(value, report) as T]));
  };
}

export type Fields<T> = { readonly [Key in keyof T]-?: Reader<T[Key]> };

/** A map with these keys and no other. `what` names it in messages. */
export function record<T>(what: string, fields: Fields<T>, needed: readonly (keyof T & string)[] = []): Reader<T> {
  const readers = new Map<string, Reader<unknown>>(Object.entries(fields));
  const keys = [...readers.keys()];
  return (node, report) => {
    if (node.kind !== 'map') return wrongShape(node, `${what}: a map with keys such as \`${keys[0]}\``, report);
    // A key that is missing is most often the one that was misspelled.
    if (onlyKeys(node, keys, what, report))
      for (const key of needed) required(node, key, what.replace(/^a/, 'A'), report);
    const read = Array.from(node.fields, ([key, { value }]) => [key, readers.get(key)?.(value, report)]);
    return Object.fromEntries(read) as T;
  };
}

/** A name, or the map that it is short for. */
export function nameOr<T>(read: Reader<T>): Reader<string | T> {
  return (node, report) => (node.kind === 'map' ? read(node, report) : name(node, report));
}
