// How a step's `parameters` fit a schema, as far as that can be told before the entries have values.

import { own } from '../../templates/runtime/rules/json.js';
import { definitionOf, mismatch, schemaOf } from '../../templates/runtime/rules/schema.js';
import type { Argument, ArgumentMap, Entry, Json, Schema, Span } from '../ir/index.js';

export type Misfit = { readonly path: string; readonly span: Span } & (
  | { readonly kind: 'missing' }
  | { readonly kind: 'unknown'; readonly name: string; readonly known: readonly string[] }
  | { readonly kind: 'type'; readonly given: Argument; readonly options: readonly Schema[] }
  | {
      readonly kind: 'wider';
      readonly entry: Entry;
      readonly extra: readonly Json[];
      readonly options: readonly Schema[];
    }
);

const isAnything = ({ type, enum: values }: Schema): boolean => type === undefined && values === undefined;

function valuesOf({ values, type }: Entry): readonly Json[] | undefined {
  return values?.filter((value) => value !== null) ?? (type === 'bool' ? [true, false] : undefined);
}

export function misfitsOf(parameters: ArgumentMap, root: Schema): Misfit[] {
  // Without this, nested unions would take exponential time.
  const known = new Map<Argument, Map<Schema, Misfit[]>>();

  function optionsOf(schema: Schema): Schema[] {
    if (schema.$ref) return optionsOf(definitionOf(root, schema.$ref) ?? {});
    return schema.anyOf?.flatMap(optionsOf) ?? [schema];
  }

  function fit(given: Argument, schema: Schema, path: string): Misfit[] {
    const results = known.get(given) ?? new Map<Schema, Misfit[]>();
    const misfits = results.get(schema) ?? fitAny(given, optionsOf(schema), path);
    known.set(given, results.set(schema, misfits));
    return misfits;
  }

  function fitAny(given: Argument, options: readonly Schema[], path: string): Misfit[] {
    if (options.some(isAnything)) return [];
    const { span } = given;
    const wrong: Misfit[] = [{ kind: 'type', path, span, given, options }];
    const takes = (value: Json): boolean => options.some((option) => !mismatch(option, value, path, root));
    if (given.kind === 'literal') return takes(given.value) ? [] : wrong;

    if (given.kind === 'entry') {
      const { entry } = given;
      const values = valuesOf(entry);
      if (!values) return options.some((option) => holds(option, entry)) ? [] : wrong;
      const extra = values.filter((value) => !takes(value));
      if (extra.length === 0) return [];
      return extra.length === values.length ? wrong : [{ kind: 'wider', path, span, entry, extra, options }];
    }

    const attempts = options.flatMap((option) => {
      if (given.kind === 'map') return option.type === 'object' ? [fitMap(given, option, path)] : [];
      const { type, minItems = 0, maxItems = Infinity, prefixItems, items = {} } = option;
      if (type !== 'array' || given.items.length < minItems || given.items.length > maxItems) return [];
      return [given.items.flatMap((item, at) => fit(item, prefixItems?.[at] ?? items, `${path}[${at}]`))];
    });
    const nearest = attempts.sort((a, b) => distance(a) - distance(b))[0] ?? wrong;
    const isUnion = given.kind === 'map' && attempts.length > 1;
    return isUnion && nearest.length > 0 && fitsByTag(given, options, path) ? [] : nearest;
  }

  /** An entry may be the tag of a union, so that each of its values fits another member. */
  function fitsByTag(map: ArgumentMap, options: readonly Schema[], path: string): boolean {
    return map.fields.some((tag) =>
      (tag.value.kind === 'entry' ? valuesOf(tag.value.entry) : undefined)?.every((value) => {
        const literal = { kind: 'literal', value, span: tag.value.span } as Argument;
        const fields = map.fields.map((field) => (field === tag ? { ...tag, value: literal } : field));
        return options.some(
          (option) => option.type === 'object' && fitMap({ ...map, fields }, option, path).length === 0,
        );
      }),
    );
  }

  function fitMap({ fields, span }: ArgumentMap, schema: Schema, path: string): Misfit[] {
    const { properties = {}, required = [], additionalProperties = {} } = schema;
    const under = (name: string): string => (path ? `${path}.${name}` : name);
    const given = new Set(fields.map(({ key }) => key.name));
    const misfits = fields.flatMap(({ key: { name, span }, value }): Misfit[] => {
      const expected = own(properties, name) ?? additionalProperties;
      if (expected) return fit(value, expected, under(name));
      const known = Object.keys(properties).filter((other) => !given.has(other));
      return [{ kind: 'unknown', path: under(name), span, name, known }];
    });
    const missing = required.filter((name) => !given.has(name));
    return [...misfits, ...missing.map((name): Misfit => ({ kind: 'missing', path: under(name), span }))];
  }

  return fit(parameters, root, '');
}

/** A wrong tag, as in `kind: card`, says more than any other misfit that this member of a union was not meant. */
function distance(misfits: readonly Misfit[]): number {
  const isTag = (misfit: Misfit): boolean => misfit.kind === 'type' && misfit.options[0]?.enum?.length === 1;
  return misfits.length + 100 * misfits.filter(isTag).length;
}

/** For an entry without `enum_values`. What its type leaves open is checked when the step runs. */
function holds(option: Schema, entry: Entry): boolean {
  const { type } = schemaOf(entry);
  if (type === undefined) return true;
  // An inferred entry cannot declare its values.
  return option.type === (type === 'integer' ? 'number' : type) && (option.enum === undefined || entry.inferred);
}
