import type { SchemaType } from '../../../templates/runtime/rules/schema.js';
import type { Json, Schema } from '../../ir/index.js';

/** One schema for the members of a union, with literals of one type in one `enum`, and `null` last. */
export function unite(members: readonly Schema[]): Schema {
  const literals = new Map<SchemaType, Set<Json>>();
  const others = new Map<string, Schema>();
  for (const member of members) {
    const { type, enum: values } = member;
    if (Object.keys(member).length === 0) return {};
    if (!type || !values) others.set(JSON.stringify(member), member);
    else for (const value of values) literals.set(type, (literals.get(type) ?? new Set<Json>()).add(value));
  }
  const enums = [...literals].flatMap(([type, values]): Schema[] => {
    if (others.has(JSON.stringify({ type }))) return [];
    return [type === 'boolean' && values.size === 2 ? { type } : { type, enum: [...values] }];
  });
  const anyOf = [...enums, ...others.values()].sort((a, b) => Number(a.type === 'null') - Number(b.type === 'null'));
  return anyOf.length === 1 && anyOf[0] ? anyOf[0] : { anyOf };
}
