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

/** Every scope of the project, though only those that were used are stored. */
export function exposed({ scopes }: Project, memory: Memory): Memory {
  const get = (name: string | symbol): Json | undefined => {
    const initial = scopes.get(name as string)?.initial;
    return initial && freeze(declared(own(memory, name as string) ?? initial, initial));
  };
  return new Proxy<Memory>(
    // For debuggers, which look past a proxy.
    { ...memory },
    {
      get: (_, name) => get(name) ?? Reflect.get({}, name),
      has: (_, name) => get(name) !== undefined,
      ownKeys: () => [...scopes.keys()],
      getOwnPropertyDescriptor: (_, name) =>
        get(name) ? { value: get(name), enumerable: true, configurable: true } : undefined,
      set: () => false,
      defineProperty: () => false,
      deleteProperty: () => false,
    },
  );
}
