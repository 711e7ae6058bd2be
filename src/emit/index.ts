import type { Project } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import { type GeneratedFile, header } from './code/file.js';
import { sharedFile } from './entries.js';
import { entryPoint } from './entry-point.js';
import { machineFile } from './machine.js';
import { machinesFile } from './machines.js';
import { type BlockPlace, placeSkills, type SkillPlace } from './places.js';
import { projectFile } from './project.js';
import { skillFile } from './skill.js';
import { templates } from './templates.generated.js';
import { typesFile } from './types.js';

export type { GeneratedFile };

export const ADAPTERS = ['ai-sdk', 'restate'] as const;
export type Adapter = (typeof ADAPTERS)[number];

export interface EmitOptions {
  readonly with?: readonly Adapter[];
  /** The way from the output folder to the project, with forward slashes, for importing tool files. */
  readonly toProject?: string;
  /** Keep one empty `Map` between builds, and only what an edit touches is compiled again. */
  readonly cache?: Map<string, unknown>;
}

/** The template `<name>.ts`, and those in the folder `<name>`. */
function copies(name: string): GeneratedFile[] {
  return Object.entries(templates)
    .filter(([path]) => path === `${name}.ts` || path.startsWith(`${name}/`))
    .map(([path, text]) => ({ path, text: header() + text }));
}

const skillFiles = memoized((place: SkillPlace): GeneratedFile[] => {
  const { skill, blocks } = place;
  const machines = [...skill.blocks.values()].map((block) =>
    machineFile(skill, block, blocks.get(block.id) as BlockPlace),
  );
  return [skillFile(place), ...machines];
});

/** All that `machines.ts` and `project.ts` take from a skill. */
const outlineOf = memoized(({ skill }: SkillPlace) =>
  JSON.stringify([skill.id, skill.lifecycle, ...skill.blocks.keys()]),
);

/** The files that list every skill. Few edits change them. */
function listings(project: Project, places: readonly SkillPlace[], cache: EmitOptions['cache']): GeneratedFile[] {
  const outline = cache && JSON.stringify([project.persona, project.rules]) + places.map(outlineOf).join('');
  const last = cache?.get('listings') as { outline: string; files: GeneratedFile[] } | undefined;
  if (last && last.outline === outline) return last.files;
  const files = [machinesFile(places), projectFile(project, places)];
  cache?.set('listings', { outline, files });
  return files;
}

/** The files that `types.ts` needs, for reading tool files against it before there is any output. */
export function emitTypes(project: Project): GeneratedFile[] {
  return [typesFile(project), ...copies('runtime')];
}

export function emit(project: Project, options: EmitOptions = {}): GeneratedFile[] {
  const places = placeSkills(project.skills);
  return [
    entryPoint(project, options.toProject ?? '..'),
    ...listings(project, places, options.cache),
    sharedFile(project),
    ...places.flatMap(skillFiles),
    ...emitTypes(project),
    ...[...new Set(options.with)].flatMap(copies),
  ];
}
