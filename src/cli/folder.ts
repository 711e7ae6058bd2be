import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { placeOf } from '../parse/paths.js';
import { reasonOf, UsageError } from './failure.js';

/** What a `[path]` argument names. */
export interface ProjectFolder {
  /** Absolute. */
  readonly root: string;
  /** The skill that the path named, if it named one. */
  readonly skill: string | undefined;
  /** The root is that skill's own folder, with no project around it. */
  readonly lone: boolean;
}

/**
 * A skill under `skills/` stands for its whole project. Compiled apart from the project's `memory.yml` and `agent.yml`,
 * its entries would be inferred, and the model could write what it must not.
 */
export function findProject(path = '.'): ProjectFolder {
  const target = resolve(path);
  const isFolder = statOf(path).isDirectory();
  if (!isFolder && !isSkillFile(basename(target))) {
    throw new UsageError(`${path} is not a project, a skill folder or a skill.md.`);
  }
  const folder = isFolder ? target : dirname(target);
  const parent = dirname(folder);
  const names = readdirSync(folder);
  const inProject = basename(parent) === 'skills';

  if (names.some(isSkillFile) && (inProject || !isFolder || !names.includes('skills'))) {
    if (inProject) return { root: dirname(parent), skill: basename(folder), lone: false };
    return { root: folder, skill: basename(folder).replace(/^\.+/, '') || 'skill', lone: true };
  }
  const isSkills = basename(folder) === 'skills' && !names.includes('skills');
  return { root: isSkills ? parent : folder, skill: undefined, lone: false };
}

/** The path by which the compiler knows a file, from its path under the root. */
export function sourcePathOf({ lone, skill }: ProjectFolder, path: string): string {
  return lone && placeOf(path)?.role !== 'agent' ? `skills/${skill}/${path}` : path;
}

/** Where a source lies on the disk. */
export function fileOf({ root, lone, skill }: ProjectFolder, sourcePath: string): string {
  const prefix = `skills/${skill}/`;
  return join(root, lone && sourcePath.startsWith(prefix) ? sourcePath.slice(prefix.length) : sourcePath);
}

const isSkillFile = (name: string): boolean => placeOf(`skills/id/${name}`)?.role === 'skill';

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new UsageError(`Cannot open ${path}: ${reasonOf(error)}.`);
  }
}
