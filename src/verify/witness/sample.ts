// Values that tools will take, so that a counterexample is not stopped by a signature.

import { own } from '../../../templates/runtime/rules/json.js';
import { definitionOf, mismatch } from '../../../templates/runtime/rules/schema.js';
import { type Entry, type Json, type Schema, type Skill, stepsOf } from '../../ir/index.js';

const SCALARS = { string: 'example', number: 1, integer: 1, boolean: true, null: null };
const MAX_DEPTH = 20;

/** A small value that fits. */
export function sample(schema: Schema, root = schema, depth = 0): Json {
  const { $ref, anyOf, type, properties, required = [], prefixItems, items = {}, minItems = 0 } = schema;
  const inner = (part: Schema | undefined): Json => (depth < MAX_DEPTH ? sample(part ?? {}, root, depth + 1) : null);
  if ($ref) return inner(definitionOf(root, $ref) ?? root);
  if (schema.enum) return schema.enum[0] ?? null;
  if (anyOf) return inner(anyOf.find((option) => option.type !== 'null' && !option.$ref) ?? anyOf.at(-1));
  if (type === 'object') return Object.fromEntries(required.map((name) => [name, inner(own(properties, name))]));
  if (type === 'array') return Array.from({ length: minItems }, (_, at) => inner(prefixItems?.[at] ?? items));
  return SCALARS[type ?? 'string'];
}

/** The schemas of the parameters that the entry is passed as, or that a confirmation may hold it against. */
export function schemasFor(skills: Iterable<Skill>, entry: Entry): Schema[] {
  return [...skills].flatMap((skill) => {
    const property = (tool: string, name: string): Schema[] => {
      const { properties, $defs = {} } = skill.tools.get(tool)?.signature?.parameters ?? {};
      const schema = own(properties, name);
      return schema ? [{ ...schema, $defs }] : [];
    };
    const passed = stepsOf(skill).flatMap((step) =>
      step.kind === 'execute'
        ? step.parameters.fields.flatMap(({ key, value }) =>
            value.kind === 'entry' && value.entry === entry ? property(step.tool.name, key.name) : [],
          )
        : [],
    );
    const asked = [...skill.tools.values()].filter(({ confirmation }) => confirmation?.ask);
    return [...passed, ...asked.flatMap(({ name }) => property(name, entry.name))];
  });
}

export function fitsAll(schemas: readonly Schema[], value: Json): boolean {
  return value === null || schemas.every((schema) => mismatch(schema, value, '') === undefined);
}
