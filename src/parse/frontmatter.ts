import type { Report } from '../diagnostics/index.js';
import { readCondition } from './condition.js';
import { readConstraints } from './constraints.js';
import { isLeftOut } from './keys.js';
import { findsKey } from './lookalikes.js';
import { namedMaps } from './named-maps.js';
import { toolNamed } from './names.js';
import {
  asFlag,
  asMap,
  asName,
  asNames,
  asText,
  asTexts,
  mostlyKeys,
  oneOrMore,
  onlyKeys,
  type Reading,
  wrongShape,
} from './shape.js';
import type { FrontmatterSyntax } from './syntax.js';
import { get, type YamlMap, type YamlNode } from './yaml-node.js';

const KEYS = [
  'name',
  'description',
  'requires',
  'precondition',
  'complete_when',
  'import_tools',
  'tool_constraints',
  'utter',
  'hidden',
  'llm_invokable',
  'routing',
  'disabled',
  'unavailable',
];

export function readFrontmatter(map: YamlMap | undefined, reading: Reading): FrontmatterSyntax {
  const { report } = reading;
  if (map && mostlyKeys(map, KEYS, 'the frontmatter', report)) checkLastConstraint(map, report);
  for (const text of [get(map, 'name'), get(map, 'description')]) {
    if (text?.kind === 'scalar') findsKey(text.span, 'frontmatter', report);
  }
  const routing = asMap(get(map, 'routing'), report);
  if (routing) mostlyKeys(routing, ['engine_managed'], '`routing`', report);
  const flag = (key: string, from = map): boolean | undefined => asFlag(get(from, key), report);
  const completion = get(map, 'complete_when');
  const detailed = completion?.kind === 'map';
  if (detailed) onlyKeys(completion, ['condition', 'criteria'], '`complete_when`', report);
  return {
    name: asText(get(map, 'name'), report) || undefined,
    description: asText(get(map, 'description'), report) ?? '',
    hidden: [flag('hidden'), flag('llm_invokable') === false, flag('engine_managed', routing)].includes(true),
    disabled: [flag('disabled'), flag('unavailable')].includes(true),
    requires: readCondition(get(map, 'requires'), reading, true),
    precondition: asName(get(map, 'precondition'), report),
    completeWhen: readCondition(detailed ? get(completion, 'condition') : completion, reading),
    criteria: asTexts(get(completion, 'criteria'), report),
    imports: asNames(get(map, 'import_tools'), report).flatMap((name) => toolNamed(name, report) ?? []),
    constraints: readConstraints(get(map, 'tool_constraints'), reading),
    triggers: readTriggers(get(map, 'utter'), reading),
  };
}

/** The `requires` of a tool, if it is not indented, would gate the skill instead. */
function checkLastConstraint(map: YamlMap, report: Report): void {
  const keys = [...map.fields.keys()];
  const below =
    keys.includes('tool_constraints') && map.fields.get(keys[keys.indexOf('tool_constraints') + 1] ?? '')?.key;
  const item = oneOrMore(get(map, 'tool_constraints')).at(-1);
  const tool = item?.kind === 'map' ? [...item.fields.values()].at(-1) : undefined;
  if (below && tool && isLeftOut(tool.value) && /^(requires|llm_invokable)$/.test(below.name)) {
    report('shallow-key', below.span, { name: below.name, parent: tool.key.name });
  }
}

function readTriggers(node: YamlNode | undefined, reading: Reading): FrontmatterSyntax['triggers'] {
  const { report } = reading;
  return namedMaps(node, ['on', 'when'], 'a response, with `on: activate` or `when:` under it', report).map(
    ({ name: response, body, faulty }) => {
      const [on, when] = [get(body, 'on'), get(body, 'when')];
      const clean = !faulty && (!body || onlyKeys(body, ['on', 'when'], 'a trigger', report));
      if (clean && !on === !when) report('unclear-trigger', response.span, { name: response.name, both: Boolean(on) });
      else if (on && (on.kind !== 'scalar' || on.text !== 'activate')) wrongShape(on, '`activate`', report);
      return { response, when: readCondition(when, reading) };
    },
  );
}
