export type Role = 'skill' | 'memory' | 'responses' | 'agent' | 'tools';

export interface Place {
  readonly role: Role;
  /** The id of the skill whose folder holds the file. Absent for the project's own files. */
  readonly skill: string | undefined;
}

const SKILL_FOLDER = /^skills\/([^/.][^/]*)\/(.+)$/s;
const DECLARATIONS = /^(memory|responses|agent)\.ya?ml$/;
const TOOL_FILE = /^tools(\/[^/.][^/]*)?(?<!\.(d|test|spec))\.ts$/;

/** What a file is to the project, by its relative path. */
export function placeOf(path: string): Place | undefined {
  const [, skill, file = path] = SKILL_FOLDER.exec(path) ?? [];
  if (TOOL_FILE.test(file)) return { role: 'tools', skill };
  const name = file.toLowerCase();
  const role = name === 'skill.md' ? 'skill' : (DECLARATIONS.exec(name)?.[1] as Role | undefined);
  if (role === undefined || role === (skill === undefined ? 'skill' : 'agent')) return undefined;
  return { role, skill };
}

/** Whether the compiler reads this file. `path` is relative to the project, with forward slashes. */
export function isSource(path: string): boolean {
  return placeOf(path) !== undefined;
}
