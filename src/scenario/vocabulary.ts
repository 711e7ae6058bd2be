import { keyOf, type Project, type Skill, stepsOf } from '../ir/index.js';
import { addTo } from '../ir/lists.js';

/** The names that a scenario can use with a project. */
export type Vocabulary = ReturnType<typeof gather>;

const vocabularies = new WeakMap<Project, Vocabulary>();

export function vocabularyOf(project: Project): Vocabulary {
  const known = vocabularies.get(project) ?? gather(project);
  vocabularies.set(project, known);
  return known;
}

function gather(project: Project) {
  const skills = [...project.skills.values()];
  const entries = [project, ...skills].flatMap((scope) => [...scope.entries.values()]);
  const tools = skills.flatMap((skill) => [...skill.tools.keys()]);
  const stepPlaces = skills.flatMap(({ id, blocks }) =>
    [...blocks.values()].flatMap((block) => [...block.steps.keys()].map((step) => `${id}/${block.id}/${step}`)),
  );
  return {
    skills: new Set(project.skills.keys()),
    blocks: new Set(skills.flatMap(({ blocks }) => [...blocks.keys()])),
    steps: new Set(skills.flatMap(stepsOf).map(({ id }) => id)),
    /** What `at` can be. */
    places: new Set([...project.skills.keys(), ...stepPlaces]),
    tools: new Set(tools),
    fakes: usersOfFakes(skills),
    responses: new Set([...skills.flatMap((it) => [...it.responses.keys()]), ...tools.map((tool) => `tool.${tool}`)]),
    /** As `<scope>.<entry>`. */
    entries: new Set(entries.map(keyOf)),
    /** Entries as a skill can write them: also bare. */
    keys: new Set([...entries.map(({ name }) => name), ...entries.map(keyOf)]),
  };
}

/** For each key that `tools` can have, the skills in which that fake would run. */
function usersOfFakes(skills: readonly Skill[]): Map<string, Skill[]> {
  const users = new Map<string, Skill[]>();
  for (const skill of skills) {
    for (const key of [...skill.tools.keys()].flatMap((tool) => [tool, `${skill.id}.${tool}`])) {
      addTo(users, key, skill);
    }
  }
  return users;
}
