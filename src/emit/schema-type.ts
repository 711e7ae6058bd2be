import type { Json, Schema } from '../ir/index.js';
import type { FileBuilder } from './code/file.js';
import { type Names, variable } from './code/names.js';
import { quote, typeKey, union } from './code/text.js';

const PRIMITIVES = { string: 'string', number: 'number', integer: 'number', boolean: 'boolean', null: 'null' };

function literal(value: Json): string {
  if (typeof value === 'string') return quote(value);
  if (value === null || typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `readonly [${value.map(literal).join(', ')}]`;
  return shape(Object.entries(value).map(([name, item]) => `${typeKey(name)}: ${literal(item)}`));
}

function shape(members: readonly string[]): string {
  return members.length > 0 ? `{ ${members.join('; ')} }` : 'Record<never, never>';
}

/** Where a type puts the imports and the declarations that it needs. */
export type TypeSink = Pick<FileBuilder, 'runtime' | 'add'>;

/** The TypeScript type of what fits the schema. Types that hold themselves are added to the file by name. */
export function typeOf(file: TypeSink, names: Names, root: Schema): string {
  const defined = Object.entries(root.$defs ?? {});
  const aliases = new Map(defined.map(([name]) => [`#/$defs/${name}`, variable(names, `${name}Argument`)]));

  const type = (schema: Schema = {}): string => {
    if (schema.$ref) return aliases.get(schema.$ref) ?? file.runtime('type Json');
    if (schema.enum) return union(schema.enum.map(literal));
    if (schema.anyOf) return union(schema.anyOf.map(type));
    if (schema.type === undefined) return file.runtime('type Json');
    if (schema.type === 'array') return arrayType(schema);
    return schema.type === 'object' ? objectType(schema) : PRIMITIVES[schema.type];
  };

  const grouped = (text: string): string => (/ [|&] |^readonly /.test(text) ? `(${text})` : text);

  const arrayType = ({ prefixItems, items, minItems = 0 }: Schema): string => {
    if (!prefixItems) return `${grouped(type(items))}[]`;
    const fixed = prefixItems.map((item, at) => (at < minItems ? type(item) : `${grouped(type(item))}?`));
    return `[${[...fixed, ...(items ? [`...${grouped(type(items))}[]`] : [])].join(', ')}]`;
  };

  const objectType = ({ properties = {}, required, additionalProperties }: Schema): string => {
    const members = Object.entries(properties).map(
      ([name, property]) => `${typeKey(name)}${required?.includes(name) ? '' : '?'}: ${type(property)}`,
    );
    if (!additionalProperties) return shape(members);
    const rest = shape([`[key: string]: ${type(additionalProperties)}`]);
    return members.length > 0 ? `${shape(members)} & ${rest}` : rest;
  };

  for (const [name, schema] of defined) file.add(`export type ${aliases.get(`#/$defs/${name}`)} = ${type(schema)};`);
  return type(root);
}
