// Tool files for the tools that have none. They are the user's from then on, so they carry no generated header.

import { posix } from 'node:path';
import { stepSchemas } from '../emit/arguments.js';
import { FileBuilder, header } from '../emit/code/file.js';
import { Names, variable } from '../emit/code/names.js';
import { isIdentifier, quote, remark, union } from '../emit/code/text.js';
import { typeOf } from '../emit/schema-type.js';
import { keyOf, type Project, type Schema, type Skill, type Source } from '../ir/index.js';
import { addTo } from '../ir/lists.js';

export interface StubFile extends Source {
  readonly tools: readonly string[];
}

/** Paths are those of sources, as in `skills/refund/tools.ts`. */
export interface Layout {
  exists(path: string): boolean;
  /** The way from a file to the output folder, as an import spells it. */
  toOutput(path: string): string;
}

interface Stub {
  readonly name: string;
  readonly skills: readonly Skill[];
  /** What steps pass. Absent if only the model calls it. */
  readonly schema: Schema | undefined;
}

/** A folder's tools go into its `tools.ts` or, if that exists, each into a new file under `tools/`. */
export function stubFiles(project: Project, layout: Layout): StubFile[] {
  return [...missingTools(project)].flatMap(([folder, stubs]) => {
    const usual = posix.join(folder, 'tools.ts');
    if (!layout.exists(usual)) return stubFile(usual, stubs, layout);
    const names = new Names();
    const pathOf = (name: string): string => posix.join(folder, 'tools', `${name}.ts`);
    return stubs.map((stub) => {
      const name = names.claim(variable(new Names(), stub.name).toLowerCase(), (each) => layout.exists(pathOf(each)));
      return stubFile(pathOf(name), [stub], layout);
    });
  });
}

/** By folder. A tool that several skills name is shared, unless their steps pass it different things. */
function missingTools({ skills }: Project): Map<string, Stub[]> {
  const uses = new Map<string, { skill: Skill; schema: Schema | undefined }[]>();
  for (const skill of skills.values()) {
    const schemas = stepSchemas(skill);
    const remote = Array.from(skill.source.text.matchAll(/\bmcp\/[^:\s]+:([^\s,\]'"]+)/g), ([, name]) => name);
    for (const { name, signature } of skill.tools.values()) {
      if (signature || remote.includes(name)) continue;
      addTo(uses, name, { skill, schema: schemas.get(name) });
    }
  }
  const folders = new Map<string, Stub[]>();
  const add = (folder: string, stub: Stub): void => addTo(folders, folder, stub);
  for (const [name, all] of uses) {
    const schemas = all.flatMap(({ schema }) => schema ?? []);
    const isShared = all.length > 1 && new Set(schemas.map((schema) => JSON.stringify(schema))).size <= 1;
    if (isShared) add('.', { name, skills: all.map(({ skill }) => skill), schema: schemas[0] });
    else for (const { skill, schema } of all) add(posix.dirname(skill.source.path), { name, skills: [skill], schema });
  }
  return folders;
}

function stubFile(path: string, stubs: readonly Stub[], layout: Layout): StubFile {
  const output = layout.toOutput(path);
  const file = new FileBuilder(path);
  // The runtime's folder is not public.
  file.runtime = (specifier) => file.use(`${output}/index.js`, specifier);
  const names = new Names(['Error', 'Json', 'Record', 'ToolContext']);

  for (const stub of stubs) {
    const { name, skills, schema } = stub;
    const local = variable(names, name);
    const args = Object.keys(schema?.properties ?? {}).length > 0 ? typeOf(file, names, schema ?? {}) : 'unknown';
    const context = `${file.use(`${output}/types.js`, 'type ToolContext')}<${union(skills.map(({ id }) => quote(id)))}>`;
    const start = `${local === name ? 'export ' : ''}async function ${local}(`;
    const parameters = [`_args: ${args}`, `_context: ${context}`];
    const flat = `${start}${parameters.join(', ')}) {`;
    const lines = [
      flat.length <= 120 ? flat : `${start}\n${parameters.map((each) => `  ${each},\n`).join('')}) {`,
      ...hints(stub).map((hint) => `  // ${remark(hint)}`),
      `  throw new Error(${quote(`The tool ${name} is not written yet.`)});`,
      '}',
    ];
    file.add(lines.join('\n'), `TODO: tell the model what ${name} does.`);
    if (local !== name) file.add(`export { ${local} as ${isIdentifier(name) ? name : quote(name)} };`);
  }
  return { path, text: file.build().text.slice(header().length), tools: stubs.map(({ name }) => name) };
}

/** What a confirmation shows is read from memory: as a parameter, the model could pass what the user never saw. */
function hints({ name, skills, schema }: Stub): string[] {
  if (schema) return [];
  const shown = skills.flatMap(({ tools, responses }) => {
    const question = responses.get(tools.get(name)?.confirmation?.ask?.name ?? '');
    return (question?.variants ?? []).flatMap(({ text }) => text.filter((part) => typeof part !== 'string'));
  });
  const keys = new Set(shown.map(({ entry }) => quote(keyOf(entry))));
  return [
    'No step runs this. Type `_args` with what the model should pass, if anything.',
    ...Array.from(keys, (key) => `The user confirms \`_context.memory.get(${key})\`, so act on that value.`),
  ];
}
