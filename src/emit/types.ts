import type { Project } from '../ir/index.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import { around, objectType } from './code/layout.js';
import { Names } from './code/names.js';
import { quote, union } from './code/text.js';
import { property, scopeType, skillTypes } from './skill-types.js';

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
  const uses = new Map<string, ToolUse>();

  const skills = Array.from(project.skills.values(), (skill) => {
    const types = skillTypes(file, names, skill);
    const id = quote(skill.id);
    for (const { name, args, signature } of types.tools) {
      const use = uses.get(name) ?? { skills: [], args: [], required: false, description: signature?.description };
      uses.set(name, use);
      use.skills.push(id);
      use.args.push(args);
      use.required ||= !signature;
    }
    return types;
  });

  const scopes = [scopeType(file, names, 'project', project.entries.values()), ...skills.map(({ memory }) => memory)];
  file.add(
    around('export interface Memory ', objectType(scopes, 'tall'), ''),
    'Every entry. One that is unset is `null`.',
  );

  const described = skills.map((skill) => skill.names);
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

  const whole = [
    property('memory', 'Memory'),
    property('skills', 'Skills'),
    property('private', union(skills.flatMap(({ hidden }) => hidden).map(quote))),
  ];
  file.add(around('export interface Project ', objectType(whole, 'tall'), ''));

  for (const name of IMPORTED.split(',')) file.runtime(`type ${name}`);
  file.add(DERIVED);
  return file.build();
}
