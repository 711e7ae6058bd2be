import type { Report } from '../diagnostics/problem.js';
import type { Entry, Project, Skill, Span } from '../ir/index.js';
import type { MemoryUse } from './reading.js';

/** Applies the runtime's rules that do not depend on a value. `tsc` cannot, as it does not know who runs a tool. */
export function checkUse(
  project: Project,
  skill: Skill,
  tool: string,
  { method, key }: MemoryUse,
  span: Span,
  report: Report,
): void {
  const entry = qualified(project, key) ?? skill.entries.get(key) ?? project.entries.get(key);
  const isOwn = entry?.scope === skill.id || entry?.scope === 'project';
  const known = (): string[] => [...skill.entries.keys(), ...project.entries.keys()];
  const facts = { tool, skill: skill.id, name: key, known };
  if (method === 'get') {
    if (!isOwn && entry?.private !== false) report('tool-cannot-read', span, facts);
  } else if (!isOwn || entry?.writableBy?.includes(skill.id) === false) {
    report('tool-cannot-write', span, { ...facts, writers: entry?.writableBy });
  }
}

/** A skill's id can have dots of its own. */
function qualified(project: Project, key: string): Entry | undefined {
  for (let dot = key.indexOf('.'); dot >= 0; dot = key.indexOf('.', dot + 1)) {
    const scope = key.slice(0, dot);
    const entry = (scope === 'project' ? project : project.skills.get(scope))?.entries.get(key.slice(dot + 1));
    if (entry) return entry;
  }
  return undefined;
}
