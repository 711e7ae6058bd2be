import { findProject } from '../../src/cli/folder.js';
import { readProject } from '../../src/cli/read.js';
import type { Source } from '../../src/index.js';

/** The sources of a project folder, as the CLI reads them. */
export function readSources(path: string): readonly Source[] {
  const { sources, problems } = readProject(findProject(path));
  if (problems.length > 0) throw new Error(problems.map(({ code, span }) => `${code}: ${span.source.path}`).join('\n'));
  return sources;
}
