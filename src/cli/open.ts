import { diagnose } from '../diagnostics/index.js';
import { type Analysis, analyze, type Diagnostic, type Location, type Options, type Project } from '../index.js';
import { Failure } from './failure.js';
import { toolOptions } from './file-system.js';
import { fileOf, findProject, type ProjectFolder } from './folder.js';
import { readProject } from './read.js';
import { count, hasColor, inform, type Stream, shown } from './terminal.js';

export interface OpenProject {
  readonly folder: ProjectFolder;
  readonly project: Project;
}

/** Reads and checks what `[path]` names, and shows its diagnostics. An error ends the command with status 1. */
export async function openProject(path: string | undefined): Promise<OpenProject> {
  const folder = findProject(path);
  const { project, diagnostics } = await analyzeFolder(folder);
  inform(await frames(diagnostics, 'stderr'));
  if (!project) throw new Failure(`The project has ${tally(diagnostics)}.`);
  return { folder, project };
}

/** The same without a word on the terminal, for commands that show diagnostics their own way. */
export async function analyzeFolder(folder: ProjectFolder, options: Options = {}): Promise<Analysis> {
  const { sources, problems } = readProject(folder);
  const { project, diagnostics } =
    problems.length > 0
      ? { project: undefined, diagnostics: await diagnose(problems) }
      : await analyze(sources, { ...toolOptions(folder), ...options });
  return { project, diagnostics: forUser(folder, diagnostics) };
}

/** Gives diagnostics the paths that the user knows. One who named a skill is spared the warnings of the others. */
export function forUser(folder: ProjectFolder, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const place = <T extends Location>(location: T): T => ({ ...location, file: shown(fileOf(folder, location.file)) });
  const isElsewhere = (file: string): boolean =>
    folder.skill !== undefined && file.startsWith('skills/') && !file.startsWith(`skills/${folder.skill}/`);
  return diagnostics
    .filter(({ severity, file }) => severity === 'error' || !isElsewhere(file))
    .map((each) => place(each.related ? { ...each, related: each.related.map(place) } : each));
}

/** Code frames for a stream, with a blank line after them. */
export async function frames(diagnostics: readonly Diagnostic[], stream: Stream): Promise<string> {
  if (diagnostics.length === 0) return '';
  const { renderPretty } = await import('../diagnostics/render.js');
  return `${renderPretty(diagnostics, { color: hasColor(stream) })}\n`;
}

/** As in "2 errors and 1 warning". */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const parts = ['error', 'warning'].flatMap((noun) => {
    const amount = diagnostics.filter(({ severity }) => severity === noun).length;
    return amount > 0 ? [count(amount, noun)] : [];
  });
  return parts.join(' and ') || 'no problems';
}
