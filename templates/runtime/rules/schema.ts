import { isMap, type Json, own, same } from './json.js';
import type { EntryType } from './memory.js';

export type SchemaType = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';

/** The part of JSON Schema that tool signatures and entries compile to. `{}` takes any JSON. */
export interface Schema {
  readonly description?: string;
  readonly type?: SchemaType;
  readonly enum?: readonly Json[];
  readonly pattern?: string;
  readonly anyOf?: readonly Schema[];
  readonly properties?: { readonly [name: string]: Schema };
  readonly required?: readonly string[];
  readonly additionalProperties?: false | Schema;
  readonly items?: Schema;
  readonly prefixItems?: readonly Schema[];
  readonly minItems?: number;
  readonly maxItems?: number;
  /** `#/$defs/<name>`, for a type that holds itself. */
  readonly $ref?: string;
  readonly $defs?: { readonly [name: string]: Schema };
}

const ENTRY_TYPES: { readonly [type in EntryType['type']]?: SchemaType } = {
  text: 'string',
  bool: 'boolean',
  int: 'integer',
  float: 'number',
  list: 'array',
};

/** The values that an entry takes, apart from `null`. */
export function schemaOf(entry: EntryType): Schema {
  const { values, items } = entry;
  const type = ENTRY_TYPES[entry.type] ?? (values?.every((value) => typeof value === 'string') ? 'string' : undefined);
  return {
    ...(type && { type }),
    ...(type === 'array' && { items: schemaOf({ type: 'any', values: items }) }),
    ...(values && { enum: values }),
  };
}

function hasType(value: Json, type: SchemaType): boolean {
  if (type === 'integer') return Number.isInteger(value);
  return type === (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
}

/** What a `$ref` in `root` points to. */
export function definitionOf(root: Pick<Schema, '$defs'> | undefined, ref: string): Schema | undefined {
  return own(root?.$defs, ref.slice('#/$defs/'.length));
}

/** The first way in which the value does not fit, as a sentence about `path` that quotes no value. */
export function mismatch(schema: Schema, value: Json, path: string, root = schema): string | undefined {
  const { $ref, anyOf, type, pattern } = schema;
  if ($ref) return mismatch(definitionOf(root, $ref) ?? root, value, path, root);
  if (type && !hasType(value, type)) return `\`${path}\` must be of type ${type}.`;
  if (pattern && !RegExp(pattern).test(value as string)) return `\`${path}\` must match ${pattern}.`;
  if (schema.enum?.every((allowed) => !same(allowed, value))) {
    return `\`${path}\` must be one of ${JSON.stringify(schema.enum)}.`;
  }
  const misses = anyOf?.map((option) => mismatch(option, value, path, root));
  if (misses?.every(Boolean)) return [...new Set(misses)].join(' Or: ');

  if (Array.isArray(value)) {
    const { minItems = 0, maxItems = Infinity, prefixItems, items } = schema;
    if (value.length < minItems) return `\`${path}\` needs at least ${minItems} items.`;
    if (value.length > maxItems) return `\`${path}\` takes at most ${maxItems} items.`;
    for (const [at, item] of value.entries()) {
      const expected = prefixItems?.[at] ?? items;
      const miss = expected && mismatch(expected, item, `${path}[${at}]`, root);
      if (miss) return miss;
    }
  } else if (isMap(value)) {
    const { required, properties, additionalProperties } = schema;
    const missing = required?.find((name) => !Object.hasOwn(value, name));
    if (missing !== undefined) return `\`${path}.${missing}\` is missing.`;
    for (const [name, item] of Object.entries(value)) {
      const expected = own(properties, name) ?? additionalProperties;
      if (expected === false) return `\`${path}\` takes no \`${name}\`, only: ${Object.keys(properties ?? {})}.`;
      const miss = expected && mismatch(expected, item, `${path}.${name}`, root);
      if (miss) return miss;
    }
  }
  return undefined;
}
