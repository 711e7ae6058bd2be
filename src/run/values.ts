// Values as people type them.
import type { Json, JsonMap } from '../../templates/runtime/rules/json.js';
import type { Schema } from '../../templates/runtime/rules/schema.js';
import { type Console, Mistake } from './console.js';

export function yesOrNo(text: string): boolean | undefined {
  if (/^(y|yes|true)[.!]?$/i.test(text)) return true;
  return /^(n|no|false)[.!]?$/i.test(text) ? false : undefined;
}

const optionsOf = (schema: Schema): readonly Schema[] => schema.anyOf?.flatMap(optionsOf) ?? [schema];

/** Of an object, or of all the objects of a union. */
export function fieldsOf(parameters: Schema = {}): Map<string, Schema> {
  const fields = new Map<string, Schema>();
  for (const [name, schema] of optionsOf(parameters).flatMap(({ properties = {} }) => Object.entries(properties))) {
    fields.set(name, { anyOf: [...(fields.get(name)?.anyOf ?? []), schema] });
  }
  return fields;
}

/** Text stays text where the schema wants it, so that `007` and `true` can be names. The session checks the rest. */
export function readValue(text: string, schema: Schema = {}): Json {
  const types = optionsOf(schema).flatMap(({ type }) => (type === 'null' ? [] : [type]));
  if (types.every((type) => type === 'string') && !/^(null|".*")$/.test(text)) return text;
  const answer = types.some((type) => type === 'boolean' || type === undefined) ? yesOrNo(text) : undefined;
  try {
    return answer ?? JSON.parse(text);
  } catch {
    return text;
  }
}

/** Reads `a=1 b=two words c=["x"]`: a value runs up to the next name. */
export function pairsOf(text: string, schemaOf: (name: string) => Schema | undefined): JsonMap {
  const pairs: [string, string][] = [];
  for (const word of text.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? []) {
    const [, name, value = ''] = /^([^\s="{[]+)=(.*)$/.exec(word) ?? [];
    const last = pairs.at(-1);
    if (name !== undefined) pairs.push([name, value]);
    else if (last) last[1] += ` ${word}`;
    else throw new Mistake(`Write name=value, not \`${word}\`.`);
  }
  return Object.fromEntries(pairs.map(([name, value]) => [name, readValue(value.trim(), schemaOf(name))]));
}

export function hintOf(schema: Schema): string {
  const hints = optionsOf(schema).flatMap(
    ({ type = 'any value', enum: values }) => values ?? (type === 'boolean' ? ['yes', 'no'] : type),
  );
  return [...new Set(hints)].join(' | ');
}

/** Asks for each field in turn. An empty line leaves one out. */
export async function askFor(console: Console, fields: readonly (readonly [string, Schema])[]): Promise<JsonMap> {
  const given: [string, Json][] = [];
  for (const [name, schema] of fields) {
    const text = (await console.read(`  ${name} (${hintOf(schema)}): `))?.trim();
    if (text === undefined) throw new Mistake('Nothing was sent.');
    if (text) given.push([name, readValue(text, schema)]);
  }
  return Object.fromEntries(given);
}
