import type { Project } from '../ir/index.js';
import { FileBuilder, type GeneratedFile } from './code/file.js';
import { around, field, object } from './code/layout.js';
import { Names, variable } from './code/names.js';
import { isIdentifier, quote } from './code/text.js';
import { SESSION_RUNTIME } from './project.js';

const EXPORTS = `export * from './machines.js';
export type { Json, Outcome, RefusalCode } from './runtime/index.js';
export * from './runtime/session/public.js';
export type * from './types.js';`;

const IN_USE =
  `Journal Memory OnConflict Options RestoreOptions Result ResultOf Seeds Session SessionOf SessionOptions SessionTypes ToolFunctions
  Tools create createSession defined project reopen restoreSession`.split(/\s+/);

function api(optional: boolean): string {
  const fallback = optional ? ' = {}' : '';
  return `export type Session = SessionOf<SessionTypes>;

export type Result = ResultOf<SessionTypes>;

interface Options {
  readonly tools${optional ? '?' : ''}: Tools;
  readonly journal?: Journal;
}

export interface RestoreOptions extends Options {
  /** What becomes of a task that cannot go on under these skills. Call \`start()\` next, to run a restarted one. */
  readonly onConflict?: OnConflict;
}

export interface SessionOptions extends Options {
  /** Goes into the tools' keys, so no two conversations may share it. Random by default. */
  readonly id?: string | undefined;
  readonly memory?: Seeds<Memory>;
}

/** Throws if a tool is missing, or if \`memory\` does not fit. */
export function createSession(options: SessionOptions${fallback}): Session {
  return create(project, defined, options);
}

/** Runs and says nothing. Throws a \`SnapshotError\` if the conversation cannot go on under these skills. */
export function restoreSession(snapshot: unknown, options: RestoreOptions${fallback}): Session {
  return reopen(project, defined, snapshot, options);
}`;
}

/** `index.ts`, the only file that imports the project's tool files. */
export function entryPoint(project: Project, toProject: string): GeneratedFile {
  const file = new FileBuilder('index.ts');
  const names = new Names(IN_USE);
  const aliases = new Map<string, string>();

  const importTool = (path: string, name: string): string => {
    const source = `${toProject || '.'}/${path}`.replace(/^(?!\.\.?\/|\/)/, './').replace(/\.([cm]?)ts$/, '.$1js');
    const alias = aliases.get(`${source} ${name}`) ?? variable(names, name);
    aliases.set(`${source} ${name}`, alias);
    return file.use(source, alias === name ? name : `${isIdentifier(name) ? name : quote(name)} as ${alias}`);
  };

  const tools = [...project.skills.values()].flatMap((skill) =>
    [...skill.tools.values()].map((tool) => ({ skill, tool })),
  );
  const defined = tools.flatMap(({ skill, tool: { name, signature } }) =>
    signature ? field(`${skill.id}.${name}`, importTool(signature.file, name)) : [],
  );

  const fromSession = [
    'create',
    'reopen',
    'type Journal',
    'type OnConflict',
    'type Result as ResultOf',
    'type Session as SessionOf',
    'type ToolFunctions',
  ];
  for (const name of fromSession) file.useOwn(SESSION_RUNTIME, name);
  for (const name of ['Memory', 'SessionTypes', 'Tools']) file.useOwn('types.js', `type ${name}`);
  file.useOwn('project.js', 'project');
  file.runtime('type Seeds');

  file.add(EXPORTS);
  file.add(around('const defined: ToolFunctions = ', object(defined, 'tall'), ';'), 'The tools of the tool files.');
  file.add(api(defined.length === tools.length));
  return file.build();
}
