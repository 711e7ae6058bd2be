// A step's `parameters`: as code, as the entries that they need, and as the schema that they imply.

import { own } from '../../templates/runtime/rules/json.js';
import { definitionOf, schemaOf } from '../../templates/runtime/rules/schema.js';
import type { Argument, ArgumentMap, EntryUse, Schema, Skill } from '../ir/index.js';
import { stepsOf, usesIn } from '../ir/index.js';
import { addTo } from '../ir/lists.js';
import { memoized } from '../ir/memo.js';
import { around, type Code, field, json, list, object } from './code/layout.js';
import { access } from './condition.js';

/** The references that the tool can do without. With no signature there are none. */
export function optionalUses(argument: Argument, schema: Schema | undefined, root = schema): EntryUse[] {
  if (schema?.$ref) return optionalUses(argument, definitionOf(root, schema.$ref), root);
  if (schema?.anyOf) {
    const shaped = schema.anyOf.filter(({ type }) => type !== 'null');
    const [first = [], ...others] = shaped.map((option) => optionalUses(argument, option, root));
    return first.filter((use) => others.every((uses) => uses.includes(use)));
  }
  if (argument.kind === 'list') {
    return argument.items.flatMap((item, at) => optionalUses(item, schema?.prefixItems?.[at] ?? schema?.items, root));
  }
  if (argument.kind !== 'map') return [];
  return argument.fields.flatMap(({ key: { name }, value }) => {
    const property = own(schema?.properties, name);
    if (value.kind !== 'entry') return optionalUses(value, property, root);
    return property && !schema?.required?.includes(name) ? [value] : [];
  });
}

export function argumentsCode(parameters: ArgumentMap, optional: ReadonlySet<EntryUse>): Code | undefined {
  const code = (argument: Argument): Code => {
    switch (argument.kind) {
      case 'literal':
        return json(argument.value);
      case 'entry':
        return `${access(argument.entry)}${optional.has(argument) ? ' ?? undefined' : ''}`;
      case 'list':
        return list(argument.items.map(code));
      case 'map':
        return object(argument.fields.map(({ key, value }) => field(key.name, code(value))));
    }
  };
  if (parameters.fields.length === 0) return undefined;
  return around(usesIn(parameters).length > 0 ? "(memory: Types['memory']) => (" : '() => (', code(parameters), ')');
}

function anyOf(schemas: readonly Schema[]): Schema {
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
}

function implied(argument: Argument): Schema {
  switch (argument.kind) {
    case 'literal':
      return { enum: [argument.value] };
    case 'entry':
      return schemaOf(argument.entry);
    case 'list':
      return { type: 'array', items: anyOf(argument.items.map(implied)) };
    case 'map':
      return shapeOf([argument]);
  }
}

/** One object schema that all of the maps fit. */
function shapeOf(maps: readonly ArgumentMap[]): Schema {
  const seen = new Map<string, Schema[]>();
  for (const { key, value } of maps.flatMap(({ fields }) => fields)) {
    addTo(seen, key.name, implied(value));
  }
  return {
    type: 'object',
    properties: Object.fromEntries([...seen].map(([name, schemas]) => [name, anyOf(schemas)])),
    required: [...seen].filter(([, schemas]) => schemas.length === maps.length).map(([name]) => name),
  };
}

/** For each tool that a step of the skill runs, what its steps pass. */
export const stepSchemas = memoized((skill: Skill): ReadonlyMap<string, Schema> => {
  const passed = new Map<string, ArgumentMap[]>();
  for (const step of stepsOf(skill)) {
    if (step.kind === 'execute') addTo(passed, step.tool.name, step.parameters);
  }
  return new Map([...passed].map(([tool, maps]) => [tool, shapeOf(maps)]));
});
