import { type Json, type JsonMap, own } from '../rules/json.js';
import type { Memory } from '../rules/memory.js';
import type { Project } from './project.js';

function freeze<T extends Json | undefined>(value: T): T {
  if (typeof value === 'object' && !Object.isFrozen(value))
    for (const item of Object.values(Object.freeze(value) ?? {})) freeze(item);
  return value;
}

/** Without the entries that an earlier version of the skills left behind. */
function declared(values: JsonMap, initial: JsonMap): JsonMap {
  const names = Object.keys(initial);
  if (names.length === Object.keys(values).length) return values;
  return Object.fromEntries(names.map((name) => [name, values[name] ?? null]));
}

const views = new WeakMap<Memory, Memory>();

/** Every scope of the project, though only those that were used are stored. */
export function exposed({ scopes }: Project, memory: Memory): Memory {
  let view = views.get(memory);
  if (!view) {
    const all = Array.from(scopes.values(), ({ name, initial }) => {
      const values = own(memory, name);
      return [name, values ? declared(values, initial) : initial] as const;
    });
    view = freeze(Object.fromEntries(all));
    views.set(memory, view);
  }
  return view;
}
