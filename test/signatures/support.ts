import { expect } from 'vitest';
import { fileSystemOf } from '../../src/cli/file-system.js';
import { findProject } from '../../src/cli/folder.js';
import { type Analysis, analyze, type Options, renderPretty } from '../../src/index.js';
import type { Signature } from '../../src/ir/index.js';
import { skill } from '../support/project.js';
import { readSources } from '../support/sources.js';
import { tempFolder } from '../support/temp.js';

export type Tree = Record<string, string>;

export const TOOLS = 'skills/demo/tools.ts';
export const CONTEXT = "import type { ToolContext } from '../../generated/types.js';\n";

/** A skill `demo` with these tools, its entries `a`, `b` and `c`, and the project's `city`. */
export const demo = (tools: string, files: Tree = {}): Tree => ({
  'memory.yml': 'city: { type: text, mutable: true }\n',
  'skills/demo/memory.yml': 'schema:\n  public:\n    a: { type: text }\n    b: { type: text }\n    c: { type: text }\n',
  'skills/demo/skill.md': skill('', {}, 'Help.'),
  [TOOLS]: tools,
  ...files,
});

export function analyzeAt(folder: string, options: Options = {}): Promise<Analysis> {
  return analyze(readSources(folder), { fileSystem: fileSystemOf(findProject(folder)), ...options });
}

export function signaturesIn({ project, diagnostics }: Analysis, id = 'demo'): Record<string, Signature | undefined> {
  expect(renderPretty(diagnostics)).toBe('');
  return Object.fromEntries([...(project?.skills.get(id)?.tools ?? [])].map(([name, tool]) => [name, tool.signature]));
}

export async function signatures(files: Tree, options?: Options) {
  return signaturesIn(await analyzeAt(tempFolder(files), options));
}

/** Each diagnostic as its code and the text that it underlines. */
export async function faults(files: Tree, options?: Options): Promise<string[]> {
  const { diagnostics } = await analyzeAt(tempFolder(files), options);
  return diagnostics.map(({ code, excerpt }) => `${code}: ${excerpt?.text.slice(excerpt.start, excerpt.end)}`);
}

export const object = (properties: object, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});

export const STRING = { type: 'string' };
export const NUMBER = { type: 'number' };
