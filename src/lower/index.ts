import type { Report } from '../diagnostics/index.js';
import type { Condition, Name, Project, Skill } from '../ir/index.js';
import { readCondition } from '../parse/condition.js';
import type { ProjectSyntax } from '../parse/index.js';
import type { ResponseSyntax } from '../parse/syntax.js';
import type { YamlMap, YamlNode } from '../parse/yaml-node.js';
import { lowerCondition } from './condition.js';
import { declareEntries, inferEntries, PROJECT, type Scopes } from './entries.js';
import { lowerResponse, ResponseTable, responsesNamedIn } from './responses.js';
import { Reuse } from './reuse.js';
import { type Names, Scope } from './scope.js';
import { lowerSkill, type Said } from './skill.js';

/** By a project's entries, which later stages keep when they copy it. */
const agentFiles = new WeakMap<Project['entries'], YamlMap | undefined>();

/** Resolves every name. After an error the result has stand-ins, and is fit only for further checks. */
export function lower(syntax: ProjectSyntax, report: Report, cache?: Map<string, unknown>): Project {
  if (cache && !cache.has('lower')) cache.set('lower', new Reuse());
  const reuse = cache?.get('lower') as Reuse | undefined;
  const { agent } = syntax;
  const table = new ResponseTable(syntax);
  const parts = Array.from(syntax.skills, ([id, { skill }]) => ({
    id,
    skill,
    said: resolve(id, responsesNamedIn(skill), table, report),
  }));
  const folders = [[PROJECT, syntax] as const, ...syntax.skills];
  const scopes = folders.some(([, { memory }]) => memory)
    ? declareEntries(syntax, report)
    : infer(syntax, parts, table);
  const names: Names = {
    scopes: reuse?.keep(scopes) ?? scopes,
    unread: new Set(folders.filter(([, { memory }]) => memory?.whole === false).map(([scope]) => scope)),
    agent: agent.root ?? (agent.preconditions.whole ? undefined : 'unread'),
  };
  const skills = new Map<string, Skill>();
  const used = new Set<ResponseSyntax | string | undefined>();
  for (const { id, skill, said } of parts) {
    const fresh = (): { skill: Skill; clean: boolean } => {
      let clean = names.unread.size === 0;
      const watched: Report = (...problem) => {
        clean = false;
        return report(...problem);
      };
      return { skill: lowerSkill(id, skill, said, syntax, names, watched), clean };
    };
    skills.set(id, reuse?.skill(id, syntax, said, fresh) ?? fresh().skill);
    for (const { definition } of said.values()) used.add(definition);
    used.add(skill.front.precondition?.name);
  }

  // What no skill uses yet is checked all the same.
  for (const { skill, response } of table.all) {
    if (!used.has(response)) lowerResponse(response, new Scope(names, skill, report, true));
  }
  for (const [name, { satisfiedWhen, resolveWith }] of agent.preconditions.items) {
    if (!used.has(name)) lowerCondition(satisfiedWhen, new Scope(names, undefined, report, true));
    if (resolveWith && !skills.has(resolveWith.name)) {
      report('unknown-skill', resolveWith.span, { name: resolveWith.name, known: () => skills.keys() });
    }
  }
  const entries = names.scopes.get(PROJECT) ?? new Map();
  agentFiles.set(entries, agent.root);
  const responseNames = new Set(table.all.map(({ response }) => response.name.name));
  return { skills, entries, responseNames, persona: agent.persona, rules: agent.rules, toolTimeout: agent.toolTimeout };
}

/** Reads a condition from another file, such as `guarantees.yml`, as `skill` sees it. No entry is private to it. */
export function conditionIn(
  node: YamlNode,
  project: Project,
  skill: string | undefined,
  report: Report,
): Condition | undefined {
  const scopes = new Map(Array.from(project.skills, ([id, { entries }]) => [id, entries])).set(
    PROJECT,
    project.entries,
  );
  const names = { scopes, unread: new Set<string>(), agent: agentFiles.get(project.entries) };
  return lowerCondition(readCondition(node, { report, mentions: [] }), new Scope(names, skill, report, true));
}

function resolve(skill: string, uses: readonly Name[], table: ResponseTable, report: Report): Said {
  const found = uses.map((use) => [use.name, { use, definition: table.find(skill, use, report) }] as const);
  return new Map(found);
}

function infer(syntax: ProjectSyntax, parts: readonly { id: string; said: Said }[], table: ResponseTable): Scopes {
  return inferEntries(syntax.skills.keys(), [
    ...Array.from(syntax.skills, ([skill, folder]) => ({ skill, mentions: folder.skill.mentions })),
    ...parts.flatMap(({ id, said }) =>
      [...said.values()].flatMap(({ definition }) => (definition ? { skill: id, mentions: definition.mentions } : [])),
    ),
    ...table.all.map(({ response }) => ({ skill: undefined, mentions: response.mentions })),
    { skill: undefined, mentions: syntax.agent.mentions },
  ]);
}
