export type Scalar = string | number | boolean | null;
export type Json = Scalar | readonly Json[] | JsonMap;
export interface JsonMap {
  readonly [key: string]: Json;
}

const MAX_DEPTH = 100;

export function isMap(value: unknown): value is { readonly [key: string]: unknown } {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Looks up a name that came from outside, so that `constructor` finds nothing. */
export function own<T>(map: { readonly [key: string]: T } | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** A copy that shares nothing with `value`, or `undefined` if JSON cannot carry it unchanged. */
export function toJson(value: unknown, depth = 0): Json | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  // Adding zero turns -0, which JSON cannot carry, into 0.
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : undefined;
  if (typeof value !== 'object' || depth > MAX_DEPTH) return undefined;

  if (Array.isArray(value)) {
    const items: Json[] = [];
    for (const item of value) {
      const copied = toJson(item, depth + 1);
      if (copied === undefined) return undefined;
      items.push(copied);
    }
    return items;
  }
  // An instance of a class can have getters and a `toJSON`. A plain object can come from another realm.
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null && Object.getPrototypeOf(prototype) !== null)
    return undefined;

  // A spread copies `__proto__` as a plain key, which assigning to it afterwards then finds.
  const fields: Record<string, unknown> = { ...value };
  for (const key in fields) {
    const item = fields[key];
    if (item === undefined) {
      delete fields[key];
    } else {
      const copied = toJson(item, depth + 1);
      if (copied === undefined) return undefined;
      fields[key] = copied;
    }
  }
  return fields as JsonMap;
}

/** For what is known to be JSON. Fields that are `undefined` are left out. */
export function copy<T>(value: T): T {
  return typeof value === 'object' ? (toJson(value, -Infinity) as T) : value;
}

/** JSON with sorted keys, so that equal values have equal text. */
export function canonical(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isMap(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key] ?? null)}`)}}`;
}

export function same(a: Json, b: Json): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && canonical(a) === canonical(b));
}
