import type { Project, Skill, Tool } from '../ir/index.js';

/** What each lowered skill last became. */
const attached = new WeakMap<Skill, Skill>();

/** Keeps the last build's object for each skill that got the same tools again, since later stages cache by it. */
export function reuse(lowered: Project, project: Project): Project {
  const skills = Array.from(project.skills, ([id, skill]) => {
    const plain = lowered.skills.get(id) as Skill;
    const last = attached.get(plain);
    const before = [...(last?.tools.values() ?? [])];
    if (last?.tools.size === skill.tools.size && [...skill.tools.values()].every((it, at) => isSame(it, before[at]))) {
      return [id, last] as const;
    }
    attached.set(plain, skill);
    return [id, skill] as const;
  });
  return { ...project, skills: new Map(skills) };
}

/** All else comes from the lowered skill. */
function isSame({ name, span, signature }: Tool, other: Tool | undefined): boolean {
  return (
    name === other?.name &&
    span.start === other.span.start &&
    span.source.path === other.span.source.path &&
    span.source.text === other.span.source.text &&
    JSON.stringify(signature) === JSON.stringify(other.signature)
  );
}
