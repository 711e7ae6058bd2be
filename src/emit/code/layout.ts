// Objects and lists stay on one line while they fit, as a person or a formatter would have them.
import type { Json } from '../../ir/index.js';
import { key, quote, remark } from './text.js';

const WIDTH = 120;

export type Code = string | Group;

interface Group {
  readonly open: string;
  readonly close: string;
  readonly separator: ',' | ';';
  readonly items: readonly Item[];
  /** Its text on one line, if that could fit. */
  readonly flat: string | undefined;
}

export interface Item {
  readonly label: string;
  readonly value: Code;
  readonly comment?: string | undefined;
}

function flatten(code: Code): string | undefined {
  return typeof code === 'string' ? code : code.flat;
}

function group(
  open: string,
  close: string,
  separator: Group['separator'],
  items: readonly Item[],
  tall: boolean,
): Group {
  const padding = open === '{' && items.length > 0 ? ' ' : '';
  let inside: string | undefined = tall && items.length > 0 ? undefined : '';
  for (const { label, value, comment } of items) {
    const flat = flatten(value);
    const fits = inside !== undefined && inside.length < WIDTH && flat !== undefined && !comment;
    inside = fits ? `${inside}${inside && `${separator} `}${label}${flat}` : undefined;
  }
  return {
    open,
    close,
    separator,
    items,
    flat: inside === undefined ? undefined : open + padding + inside + padding + close,
  };
}

/** A property whose key stays known to `tsc`. */
export function knownField(name: string, value: Code, comment?: string): Item {
  return { label: `${key(name)}: `, value, comment };
}

/** An entry of a table. `tsc` would take the type of one called `toString` from `Object`, and not from the table. */
export function field(name: string, value: Code, comment?: string): Item {
  const inherited = name !== '__proto__' && name in Object.prototype;
  return inherited ? { label: `[${quote(name)} as string]: `, value, comment } : knownField(name, value, comment);
}

/** A shorthand property or a spread. */
export function bare(value: Code): Item {
  return { label: '', value };
}

/** Our own keys, of which those without a value are left out. */
export function fields(values: { readonly [name: string]: Code | undefined | false }): Item[] {
  const items: Item[] = [];
  for (const name in values) {
    const value = values[name];
    if (value) items.push({ label: `${name}: `, value });
  }
  return items;
}

export function object(items: readonly Item[], shape?: 'tall'): Code {
  return group('{', '}', ',', items, shape === 'tall');
}

export function record(values: Parameters<typeof fields>[0], shape?: 'tall'): Code {
  return object(fields(values), shape);
}

export function objectType(items: readonly Item[], shape?: 'tall'): Code {
  return group('{', '}', ';', items, shape === 'tall');
}

export function list(values: readonly Code[], shape?: 'tall'): Code {
  return group('[', ']', ',', values.map(bare), shape === 'tall');
}

export function typeArguments(types: readonly string[]): Code {
  return group('<', '>', ',', types.map(bare), false);
}

/** `undefined` for none, so that `fields` leaves it out. */
export function strings(values: Iterable<string>): Code | undefined {
  const unique = [...new Set(values)];
  return unique.length > 0 ? list(unique.map(quote)) : undefined;
}

export function around(before: string, code: Code, after: string): Code {
  if (typeof code === 'string') return before + code + after;
  return {
    ...code,
    open: before + code.open,
    close: code.close + after,
    flat: code.flat && before + code.flat + after,
  };
}

export function json(value: Json | object): Code {
  if (typeof value === 'string') return quote(value);
  if (value === null || typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return list(value.map(json));
  return object(Object.entries(value).flatMap(([name, item]) => (item === undefined ? [] : field(name, json(item)))));
}

/** `used` is how much of the line is taken by what stands before and after the code. */
export function print(code: Code, indent = '', used = 0): string {
  if (typeof code === 'string') return code;
  if (code.flat !== undefined && (used + code.flat.length <= WIDTH || code.items.length === 0)) return code.flat;
  const inner = `${indent}  `;
  let text = code.open;
  for (const { label, value, comment } of code.items) {
    if (comment) text += `\n${inner}/** ${remark(comment)} */`;
    text += `\n${inner}${label}${print(value, inner, inner.length + label.length + 1)}${code.separator}`;
  }
  // Type arguments take no trailing comma.
  return `${code.close.startsWith('>') ? text.slice(0, -1) : text}\n${indent}${code.close}`;
}
