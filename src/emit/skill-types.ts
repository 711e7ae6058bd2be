// One skill's share of `types.ts`.
import { schemaOf } from '../../templates/runtime/rules/schema.js';
import { type Entry, keyOf, type Signature, type Skill } from '../ir/index.js';
import { stepSchemas } from './arguments.js';
import { type Code, type Item, objectType, print } from './code/layout.js';
import type { Names } from './code/names.js';
import { quote, typeKey, union } from './code/text.js';
import { type TypeSink, typeOf } from './schema-type.js';

export interface SkillTypes {
  /** Its members of `Memory` and of `Skills`. */
  readonly memory: Item;
  readonly names: Item;
  readonly tools: readonly {
    readonly name: string;
    readonly args: string;
    readonly signature: Signature | undefined;
  }[];
  /** The keys of its private entries. */
  readonly hidden: readonly string[];
}

const EMPTY = 'Record<never, never>';

export function property(name: string, value: Code, comment?: string, optional = false): Item {
  return { label: `readonly ${typeKey(name)}${optional ? '?' : ''}: `, value, comment };
}

/** A member of a top-level interface, printed here so that a rebuild need not. */
const member = (name: string, items: readonly Item[]): Item =>
  property(name, items.length > 0 ? print(objectType(items, 'tall'), '  ') : EMPTY);

/** One of a skill's lists of names. */
function nameList(name: string, names: Iterable<string>): Item {
  const members = [...new Set(names)].map(quote);
  const flat = union(members);
  return flat.length <= 90
    ? property(name, flat)
    : { label: `readonly ${name}:`, value: members.map((each) => `\n      | ${each}`).join('') };
}

export function scopeType(file: TypeSink, names: Names, scope: string, entries: Iterable<Entry>): Item {
  const entryType = (entry: Entry): string => {
    if (entry.type === 'list' && !entry.values) return `readonly ${typeOf(file, names, schemaOf(entry))} | null`;
    const type = typeOf(file, names, schemaOf(entry));
    return type === 'Json' ? type : `${type} | null`;
  };
  return member(
    scope,
    Array.from(entries, (entry) => property(entry.name, entryType(entry), entry.description)),
  );
}

/** Those that add no declaration to the file, whose name would depend on the other skills. */
const known = new WeakMap<Skill, { readonly types: SkillTypes; readonly imports: ReadonlySet<string> }>();

export function skillTypes(file: TypeSink, names: Names, skill: Skill): SkillTypes {
  const last = known.get(skill);
  for (const specifier of last?.imports ?? []) file.runtime(specifier);
  if (last) return last.types;

  const imports = new Set<string>();
  let declares = false;
  const sink: TypeSink = {
    runtime(specifier) {
      imports.add(specifier);
      return file.runtime(specifier);
    },
    add(statement) {
      declares = true;
      file.add(statement);
    },
  };
  const types = describe(sink, names, skill);
  if (!declares) known.set(skill, { types, imports });
  return types;
}

function describe(file: TypeSink, names: Names, skill: Skill): SkillTypes {
  const fromSteps = stepSchemas(skill);
  const entries = [...skill.entries.values()];
  const tools = Array.from(skill.tools.values(), ({ name, signature }) => {
    const schema = signature?.parameters ?? fromSteps.get(name);
    return { name, signature, args: schema ? typeOf(file, names, schema) : file.runtime('type JsonMap') };
  });
  const byName = tools.map(({ name, args }) => property(name, args));
  const borrowed = skill.foreignEntries.map((entry) => entry.scope);
  return {
    memory: scopeType(file, names, skill.id, entries),
    names: member(skill.id, [
      nameList('block', skill.blocks.keys()),
      nameList('response', skill.responses.keys()),
      nameList('borrows', borrowed),
      property('tools', byName.length > 0 ? objectType(byName, 'tall') : EMPTY),
    ]),
    tools,
    hidden: entries.filter((entry) => entry.private).map(keyOf),
  };
}
