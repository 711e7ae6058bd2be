import type { Report } from '../diagnostics/index.js';
import type { EntryType, Source } from '../ir/index.js';
import { asFlag, asList, asMap, asName, asNames, asText, checkNumbers, mostlyKeys, wrongShape } from './shape.js';
import type { Declarations, EntrySyntax } from './syntax.js';
import { readYaml } from './yaml.js';
import { get, isEmpty, type YamlField, type YamlNode } from './yaml-node.js';

const TYPES = new Map<string, EntryType>([
  ...(['text', 'bool', 'int', 'float', 'list', 'json', 'any', 'categorical'] as const).map((it) => [it, it] as const),
  ['str', 'text'],
  ['string', 'text'],
  ['boolean', 'bool'],
  ['integer', 'int'],
  ['number', 'float'],
]);
const KEYS = [
  'type',
  'enum_values',
  'description',
  'initial_value',
  'llm_settable',
  'pii',
  'mutable',
  'writable_by',
  'seed',
];

/** Gives nothing for a file without content, which is the same as no file. */
export function parseMemory(source: Source, ofSkill: boolean, report: Report): Declarations<EntrySyntax> | undefined {
  const items = new Map<string, EntrySyntax>();
  const root = readYaml(source, report);
  if (root && isEmpty(root)) return undefined;
  const sections = root && (ofSkill ? skillSections(root, report) : projectSections(root, report));
  let whole = sections !== undefined;
  for (const { node, hidden } of sections ?? []) {
    const map = asMap(node, report, 'a map of entry names to their attributes');
    whole &&= map !== undefined || isEmpty(node);
    for (const field of map?.fields.values() ?? []) {
      const { name, span } = field.key;
      const first = items.get(name)?.name.span;
      if (first) report('duplicate-name', span, { what: 'entry', name, first });
      else items.set(name, readEntry(field, hidden, report));
    }
  }
  return { items, whole };
}

type Sections = { node: YamlNode | undefined; hidden: boolean }[] | undefined;

function projectSections(root: YamlNode, report: Report): Sections {
  // An entry may have one of these names, but then its keys are attributes.
  const holdsEntries = (node: YamlNode | undefined): boolean =>
    node?.kind === 'map' && [...node.fields].some(([key, { value }]) => !KEYS.includes(key) && value.kind === 'map');
  const schema = get(root, 'schema');
  const sections = [schema, get(root, 'public'), get(root, 'private')];
  if (!get(schema, 'public') && !get(schema, 'private') && !sections.some(holdsEntries)) {
    return [{ node: root, hidden: false }];
  }
  return report('wrong-layout', root.span, { layout: 'project memory' });
}

function skillSections(root: YamlNode, report: Report): Sections {
  const map = asMap(root, report, 'a map that starts with `schema:`');
  if (!map) return undefined;
  if (map.fields.size > 0 && !get(map, 'schema')) return report('wrong-layout', map.span, { layout: 'skill memory' });
  mostlyKeys(map, ['schema'], "a skill's memory.yml", report);
  const schema = get(map, 'schema');
  if (!schema || isEmpty(schema)) return [];
  const stray =
    schema.kind === 'map'
      ? [...schema.fields.values()].find(({ key }) => !/^(public|private)$/.test(key.name))
      : undefined;
  if (stray || schema.kind !== 'map')
    return report('wrong-layout', (stray?.key ?? schema).span, { layout: 'skill memory' });
  return [
    { node: get(schema, 'public'), hidden: false },
    { node: get(schema, 'private'), hidden: true },
  ];
}

function readEntry({ key, value }: YamlField, hidden: boolean, report: Report): EntrySyntax {
  const shallow = KEYS.includes(key.name) && value.kind !== 'map' && !isEmpty(value);
  if (shallow)
    report('shallow-key', key.span, {
      name: key.name,
      parent: undefined,
      each: 'an entry, with its attributes under it',
    });
  const map = shallow ? undefined : asMap(value, report, 'a map of attributes, such as `{ type: text }`');
  for (const {
    key: { name, span },
  } of map?.fields.values() ?? []) {
    if (!KEYS.includes(name)) report('ignored-key', span, { name, keys: KEYS, where: 'an entry' });
  }
  const written = asName(get(map, 'type'), report, 'a type');
  const type = written && TYPES.get(written.name.toLowerCase());
  if (written && !type) report('unknown-type', written.span, { name: written.name, known: () => TYPES.keys() });

  const [list, initial, writers] = [get(map, 'enum_values'), get(map, 'initial_value'), get(map, 'writable_by')];
  const values = asList(list, report);
  if (list?.kind === 'list' && values.length === 0) wrongShape(list, 'a list of one value or more', report);
  if (written && type === 'categorical' && isEmpty(list)) {
    report('missing-key', written.span, { name: 'enum_values', where: 'A categorical entry' });
  }
  for (const node of [list, initial]) if (node) checkNumbers(node, report);
  const flag = (name: string): boolean => asFlag(get(map, name), report) ?? false;
  return {
    name: key,
    type: type ?? 'any',
    values: values.length > 0 ? values : undefined,
    description: asText(get(map, 'description'), report),
    initial,
    settable: flag('llm_settable'),
    mutable: flag('mutable'),
    writableBy: isEmpty(writers) ? undefined : asNames(writers, report),
    pii: flag('pii'),
    private: hidden,
    seed: flag('seed'),
  };
}
