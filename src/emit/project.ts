import type { Project } from '../ir/index.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import { around, field, json, list, object, record } from './code/layout.js';
import { Names, variable } from './code/names.js';
import { quote } from './code/text.js';
import type { SkillPlace } from './places.js';

export const SESSION_RUNTIME = 'runtime/session/index.js';

export function projectFile(project: Project, places: readonly SkillPlace[]): GeneratedFile {
  const file = new FileBuilder('project.ts');
  const names = new Names(['Project', 'defineProject', 'machines', 'project', 'shared', 'skill']);
  const skills = places.map(({ skill, folder }) =>
    file.useOwn(`${folder}/skill.js`, `skill as ${variable(names, skill.id)}`),
  );
  const roles = places.flatMap(({ skill }) => (skill.lifecycle ? field(skill.lifecycle, quote(skill.id)) : []));

  const definition = record(
    {
      persona: project.persona && quote(project.persona),
      rules: project.rules.length > 0 && json(project.rules),
      lifecycle: roles.length > 0 && object(roles),
      skills: list(skills),
      machines: `{ ...${file.useOwn('machines.js', 'machines')} }`,
    },
    'tall',
  );
  const define = `${file.useOwn(SESSION_RUNTIME, 'defineProject')}(${file.useOwn('shared.js', 'shared')}, `;
  file.add(
    around(`export const project: ${file.useOwn(SESSION_RUNTIME, 'type Project')} = ${define}`, definition, ');'),
    'All that a session runs, apart from the tools.',
  );
  return file.build();
}
