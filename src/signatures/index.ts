import { posix } from 'node:path';
import { type Problem, reportTo } from '../diagnostics/problem.js';
import type { Project, Source, Span } from '../ir/index.js';
import { placeOf } from '../parse/paths.js';
import { attach, type Defined } from './attach.js';
import { readCached } from './cache.js';
import { Disk } from './disk.js';
import type { FileSystem, ToolOptions } from './host.js';
import type { Place } from './reading.js';
import { reuse } from './reuse.js';

const NO_FILES: FileSystem = { root: '/', read: () => undefined, kindOf: () => undefined, realPath: (path) => path };

/** Gives each skill the tools of its tool files. `types` are the generated files that these are read against. */
export async function addSignatures(
  project: Project,
  toolFiles: readonly Source[],
  types: readonly Source[],
  { fileSystem = NO_FILES, out, store }: ToolOptions,
  problems: Problem[],
): Promise<Project> {
  const { root } = fileSystem;
  const sorted = toolFiles.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const sources = new Map(sorted.map((source) => [fileSystem.pathOf?.(source.path) ?? source.path, source]));
  const input = {
    root,
    toolFiles: new Map(Array.from(sources, ([file, { text }]) => [file, text])),
    generated: new Map(types.map(({ path, text }) => [path, text])),
    outputs: [...new Set(['generated', out ?? 'generated'])].map((folder) => posix.join(root, folder)),
  };
  const { exports, findings } = await readCached(input, new Disk(fileSystem, out !== undefined), store);

  const spanOf = ({ file, start, end }: Place): Span => {
    const source = sources.get(file) ?? { path: file, text: fileSystem.read(posix.join(root, file)) ?? '' };
    sources.set(file, source);
    return { source, start, end };
  };
  for (const { code, place, facts } of findings) problems.push({ code, span: spanOf(place), facts });

  const defined = exports.map((each): Defined => {
    const span = spanOf(each.place);
    return { ...each, span, skill: placeOf(span.source.path)?.skill?.normalize() };
  });
  return reuse(project, attach(project, defined, spanOf, reportTo(problems)));
}
