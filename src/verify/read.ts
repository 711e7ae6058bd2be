// `guarantees.yml`. Any slip is an error, since a rule that says less than was meant would be proved.
import type { Report } from '../diagnostics/index.js';
import type { Name, Project, Source } from '../ir/index.js';
import { conditionIn } from '../lower/index.js';
import { asFlag, asList, asName, asNames, onlyKeys, required, wrongShape } from '../parse/shape.js';
import { tidy } from '../parse/text.js';
import { readYaml } from '../parse/yaml.js';
import { get, isEmpty, type YamlMap } from '../parse/yaml-node.js';
import { Relations } from './relations.js';
import type { Rule } from './rule.js';

const KEYS = ['name', 'skill', 'tool', 'after', 'only_if', 'at_most_once'];
const WHERE = 'a rule';

/** After an error, some rules are missing. */
export function readRules(source: Source, project: Project, report: Report): Rule[] {
  const relations = new Relations(project);
  const names = new Map<string, Name>();
  return asList(readYaml(tidy(source), report), report, 'a list of rules').flatMap((node) => {
    const map = node.kind === 'map' ? node : wrongShape(node, 'a rule, with `name`, `skill` and `tool`', report);
    if (!map || !onlyKeys(map, KEYS, WHERE, report)) return [];
    const [name, skill, tool] = ['name', 'skill', 'tool'].map((key) =>
      asName(required(map, key, WHERE, report), report),
    );
    if (!name || !skill || !tool) return [];
    const first = names.get(name.name);
    if (first) report('duplicate-name', name.span, { what: 'rule', name: name.name, first: first.span });
    else names.set(name.name, name);
    return readRule(map, { name, skill, tool }, project, relations, report) ?? [];
  });
}

function readRule(
  map: YamlMap,
  { name, skill: id, tool }: Record<'name' | 'skill' | 'tool', Name>,
  project: Project,
  relations: Relations,
  report: Report,
): Rule | undefined {
  const skill = project.skills.get(id.name);
  if (!skill) return report('unknown-skill', id.span, { name: id.name, known: () => project.skills.keys() });

  const within = [...relations.within(skill)];
  const tools = new Set(within.flatMap((each) => [...each.tools.keys()]));
  const events = new Set([...tools, ...within.flatMap((each) => [...each.responses.keys()])]);
  const check = (use: Name, kind: string, known: ReadonlySet<string>): void => {
    if (!known.has(use.name))
      report('unknown-in-rule', use.span, { name: use.name, known: () => known, kind, skill: skill.id });
  };
  check(tool, 'tool', tools);

  const [listed, condition, once] = ['after', 'only_if', 'at_most_once'].map((key) => get(map, key));
  if (listed && isEmpty(listed)) wrongShape(listed, 'a list of tools and responses', report);
  const uses = asNames(listed, report);
  // What exists, but not in this run, is no slip: the rule is simply violated.
  const exists = (name: string): boolean =>
    project.responseNames.has(name) ||
    [...project.skills.values()].some((each) => each.tools.has(name) || each.responses.has(name));
  for (const use of uses) if (!exists(use.name)) check(use, 'tool or response', events);
  const after = uses.map(({ name }) => ({ name, worded: project.responseNames.has(name) }));
  const onlyIf = condition && conditionIn(condition, project, skill.id, report);
  const atMostOnce = asFlag(once, report) ?? false;
  if (after.length === 0 && !condition && !atMostOnce) report('empty-rule', name.span, { name: name.name });
  return { name: name.name, skill, tool: tool.name, after, onlyIf, atMostOnce, span: name.span };
}
