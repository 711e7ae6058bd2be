import type { Report } from '../diagnostics/index.js';
import type { Entry, EntryType, Json } from '../ir/index.js';
import type { ProjectSyntax } from '../parse/index.js';
import type { EntryRef, EntrySyntax, Mention } from '../parse/syntax.js';
import { givenValue, valueFor } from './values.js';

export const PROJECT = 'project';

/** The entries of each scope, by name. */
export type Scopes = ReadonlyMap<string, ReadonlyMap<string, Entry>>;

export function declareEntries(syntax: ProjectSyntax, report: Report): Scopes {
  const folders = [[PROJECT, syntax] as const, ...syntax.skills];
  return new Map(
    folders.map(([scope, { memory }]) => [
      scope,
      new Map(Array.from(memory?.items ?? [], ([name, entry]) => [name, declare(scope, entry, syntax, report)])),
    ]),
  );
}

function declare(scope: string, entry: EntrySyntax, { skills }: ProjectSyntax, report: Report): Entry {
  const { type, description, settable, pii, seed } = entry;
  const { name, span } = entry.name;
  const item = { name, type: type === 'list' ? 'any' : type, values: undefined } as const;
  const listed = entry.values?.map((node) => valueFor(item, node, report));
  // With a value lost, the rest would make every use of that value an error too.
  const lost = entry.values?.some(
    (node, index) => listed?.[index] === null && (node.kind !== 'scalar' || node.value !== null),
  );
  const allowed = lost ? undefined : listed?.filter((value) => value !== null);
  const [values, items] = type === 'list' && !allowed?.some(Array.isArray) ? [undefined, allowed] : [allowed];
  for (const writer of entry.writableBy ?? []) {
    if (!skills.has(writer.name))
      report('unknown-skill', writer.span, { name: writer.name, known: () => skills.keys() });
  }
  return {
    scope,
    name,
    type: lost ? 'any' : type,
    values,
    items,
    description,
    initial: entry.initial && !lost ? givenValue({ name, type, values, items }, entry.initial, report) : null,
    inferred: false,
    settable,
    writeOnce: scope === PROJECT && !entry.mutable && !settable,
    writableBy: scope === PROJECT ? entry.writableBy?.map((writer) => writer.name) : undefined,
    pii,
    private: entry.private,
    seed,
    span,
  };
}

/** The scope and name that a reference spells, `<scope>.<entry>` included. A bare name has no scope. */
export function spelt(ref: EntryRef, scopes: Scopes): { scope: string | undefined; name: string } {
  const dot = ref.scope === undefined ? ref.name.indexOf('.') : -1;
  const scope = dot > 0 && dot < ref.name.length - 1 ? ref.name.slice(0, dot) : undefined;
  return scope !== undefined && scopes.has(scope) ? { scope, name: ref.name.slice(dot + 1) } : ref;
}

type Draft = { -readonly [Key in keyof Entry]: Entry[Key] };

/** The entries of a project without `memory.yml`. Each group of uses names the skill that its bare names belong to. */
export function inferEntries(
  skills: Iterable<string>,
  uses: readonly { readonly skill: string | undefined; readonly mentions: readonly Mention[] }[],
): Scopes {
  const scopes = new Map([PROJECT, ...skills].map((scope) => [scope, new Map<string, Draft>()]));
  const typed = new Set<Entry>();
  const note = (scope: string, name: string, { ref, literal = null, gate }: Mention): void => {
    const entry = scopes.get(scope)?.get(name) ?? inferred(scope, name, ref);
    scopes.get(scope)?.set(name, entry);
    if (gate) entry.settable = false;
    if (ref.span.source === entry.span.source && ref.span.start < entry.span.start) entry.span = ref.span;
    if (literal === null) return;
    entry.type = !typed.has(entry) || entry.type === typeOf(literal) ? typeOf(literal) : 'any';
    typed.add(entry);
  };
  // A bare name is the project's only if some use says so, which is known once all the others are in.
  const bare: [string, Mention][] = [];
  for (const { skill, mentions } of uses) {
    for (const mention of mentions) {
      const { scope, name } = spelt(mention.ref, scopes);
      if (scope !== undefined) note(scope, name, mention);
      else if (skill !== undefined) bare.push([skill, mention]);
    }
  }
  for (const [skill, mention] of bare) {
    const { name } = mention.ref;
    note(!scopes.get(skill)?.has(name) && scopes.get(PROJECT)?.has(name) ? PROJECT : skill, name, mention);
  }
  return scopes;
}

/** Every number gives `float`: `amount > 1000` does not say that amounts are whole. */
function typeOf(literal: Json): EntryType {
  if (typeof literal === 'object') return Array.isArray(literal) ? 'list' : 'json';
  return typeof literal === 'string' ? 'text' : typeof literal === 'number' ? 'float' : 'bool';
}

export function inferred(scope: string, name: string, { span }: EntryRef): Draft {
  return {
    scope,
    name,
    type: 'any',
    values: undefined,
    description: undefined,
    initial: null,
    inferred: true,
    settable: true,
    writeOnce: false,
    writableBy: undefined,
    pii: false,
    private: false,
    seed: false,
    span,
  };
}
