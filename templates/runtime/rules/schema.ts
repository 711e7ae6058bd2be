import type { Json } from './json.js';

export type SchemaType = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';

/** The part of JSON Schema that tool signatures and entries compile to. `{}` takes any JSON. */
export interface Schema {
  readonly description?: string;
  readonly type?: SchemaType;
  readonly enum?: readonly Json[];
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
