import { schemaOf } from '../../templates/runtime/rules/schema.js';
import { type Entry, keyOf, type Project, type Skill } from '../ir/index.js';
import { stepSchemas } from './arguments.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import { around, type Code, type Item, objectType } from './code/layout.js';
import { Names } from './code/names.js';
import { quote, typeKey, union } from './code/text.js';
import { typeOf } from './schema-type.js';

const DERIVED = `export type SkillId = keyof Skills;

/** What a skill's conditions can read. */
export type SkillMemory<Skill extends SkillId> = SkillMemoryOf<Project, Skill>;

/** The \`values\` of a \`set\` in a skill, by bare or qualified key. */
export type Values<Skill extends SkillId> = ValuesOf<Project, Skill>;

/** A tool's second parameter. A shared tool names each skill that it serves, or none for the project's entries. */
export type ToolContext<Skill extends SkillId | 'project' = 'project'> = ContextOf<Project, Skill>;

export type Tool<Skill extends SkillId, Args> = ToolOf<Project, Skill, Args>;

/** The \`tools\` option. A key \`<skill>.<tool>\` overrides or adds a tool for one skill. */
export type Tools = ToolsByName & SkillToolsOf<Project>;

export type BlockTypes<Skill extends SkillId, Block extends string, Runs extends string> = BlockTypesOf<
  Project,
  Skill,
  Block,
  Runs
>;

export type SessionTypes = SessionTypesOf<Project>;

export type Command = SessionTypes['command'];

export type Event = EventOf<SessionTypes>;`;

const IMPORTED = 'BlockTypesOf,ContextOf,Event as EventOf,SessionTypesOf,SkillMemoryOf,SkillToolsOf,ToolOf,ValuesOf';

function property(name: string, value: Code, comment?: string, optional = false): Item {
  return { label: `readonly ${typeKey(name)}${optional ? '?' : ''}: `, value, comment };
}

/** One of a skill's lists of names. */
function nameList(name: string, names: Iterable<string>): Item {
  const members = [...new Set(names)].map(quote);
  const flat = union(members);
  return flat.length <= 90
    ? property(name, flat)
    : { label: `readonly ${name}:`, value: members.map((each) => `\n      | ${each}`).join('') };
}

interface ToolUse {
  readonly skills: string[];
  readonly args: string[];
  /** Some skill gets it from no tool file. */
  required: boolean;
  description: string | undefined;
}

export function typesFile(project: Project): GeneratedFile {
  const file = new FileBuilder('types.ts');
  const names = new Names();
  const skills = [...project.skills.values()];
  const uses = new Map<string, ToolUse>();

  const entryType = (entry: Entry): string => {
    if (entry.type === 'list' && !entry.values) return `readonly ${file.runtime('type Json')}[] | null`;
    const type = typeOf(file, names, schemaOf(entry));
    return type === 'Json' ? type : `${type} | null`;
  };

  const scope = (name: string, { entries }: Project | Skill): Item => {
    const items = [...entries.values()].map((entry) => property(entry.name, entryType(entry), entry.description));
    return property(name, items.length > 0 ? objectType(items, 'tall') : 'Record<never, never>');
  };

  const tools = (skill: Skill): Code => {
    const fromSteps = stepSchemas(skill);
    const items = [...skill.tools.values()].map(({ name, signature }) => {
      const schema = signature?.parameters ?? fromSteps.get(name);
      const args = schema ? typeOf(file, names, schema) : file.runtime('type JsonMap');
      const use = uses.get(name) ?? { skills: [], args: [], required: false, description: signature?.description };
      uses.set(name, use);
      use.skills.push(quote(skill.id));
      use.args.push(args);
      use.required ||= !signature;
      return property(name, args);
    });
    return items.length > 0 ? objectType(items, 'tall') : 'Record<never, never>';
  };

  const describe = (skill: Skill): Code =>
    objectType(
      [
        nameList('block', skill.blocks.keys()),
        nameList('response', skill.responses.keys()),
        nameList(
          'borrows',
          skill.foreignEntries.map((entry) => entry.scope),
        ),
        property('tools', tools(skill)),
      ],
      'tall',
    );

  const scopes = [scope('project', project), ...skills.map((skill) => scope(skill.id, skill))];
  file.add(
    around('export interface Memory ', objectType(scopes, 'tall'), ''),
    'Every entry. One that is unset is `null`.',
  );

  const described = skills.map((skill) => property(skill.id, describe(skill)));
  file.add(
    around('export interface Skills ', objectType(described, 'tall'), ''),
    "Each skill's names, and its tools' arguments.",
  );

  const byName = [...uses].map(([name, use]) =>
    property(name, `Tool<${union(use.skills)}, ${union(use.args)}>`, use.description, !use.required),
  );
  file.add(
    byName.length > 0
      ? around('export interface ToolsByName ', objectType(byName, 'tall'), '')
      : 'export type ToolsByName = Record<never, never>;',
    'The app must supply the tools that no tool file defines, and may override the others.',
  );

  const hidden = skills.flatMap(({ entries }) => [...entries.values()].filter((entry) => entry.private));
  const whole = [
    property('memory', 'Memory'),
    property('skills', 'Skills'),
    property('private', union(hidden.map(keyOf).map(quote))),
  ];
  file.add(around('export interface Project ', objectType(whole, 'tall'), ''));

  for (const name of IMPORTED.split(',')) file.runtime(`type ${name}`);
  file.add(DERIVED);
  return file.build();
}
