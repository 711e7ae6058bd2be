import { analyze, type Project, renderPretty, type Source } from '../../src/index.js';
import { load } from '../../src/load/index.js';

export type Files = Readonly<Record<string, string>> | readonly Source[];

export function toSources(files: Files): readonly Source[] {
  return Array.isArray(files) ? files : Object.entries(files).map(([path, text]) => ({ path, text }));
}

/** Throws the errors, as users would see them. */
export async function lowered(files: Files): Promise<Project> {
  const { project, diagnostics } = await analyze(toSources(files));
  if (!project) throw new Error(renderPretty(diagnostics.filter(({ severity }) => severity === 'error')));
  return project;
}

/** The generated code, ready to run. */
export async function loaded(files: Files): ReturnType<typeof load> {
  return load(await lowered(files));
}

/** A `skill.md`. Each block is given as its steps, one flow map a line. */
export function skill(front: string, blocks: Readonly<Record<string, readonly string[]>>, prose = ''): string {
  const fenced = Object.entries(blocks).map(
    ([id, steps]) => `:::ordered_block id=${id}\nsteps:\n${steps.map((step) => `  - { ${step} }\n`).join('')}:::\n`,
  );
  return `---\ndescription: For a test.\n${front}\n---\n\n${prose}\n\n${fenced.join('\n')}`;
}
