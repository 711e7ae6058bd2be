import type { Request } from '../rules/calls.js';
import { own } from '../rules/json.js';
import type { Outcome } from '../rules/outcome.js';
import { type AnyTool, runTool, toolIn } from '../rules/run-tool.js';
import { mismatch } from '../rules/schema.js';
import type { Skill } from '../rules/skill.js';
import { findEntry, type Project } from './project.js';

/** By `<tool>`, or by `<skill>.<tool>` for one skill. */
export interface ToolFunctions {
  readonly [name: string]: AnyTool | undefined;
}

export interface Toolbox {
  /** With the tools that the app adds to its skills. */
  readonly project: Project;
  readonly run: (request: Request) => Promise<Outcome>;
}

/** The skills that need each tool from the app, so that checking an app's tools does not take a pass over every skill. */
const users = new WeakMap<Project, Map<string, string[]>>();

function usersOf(project: Project): Map<string, string[]> {
  const known = users.get(project) ?? new Map<string, string[]>();
  if (users.has(project)) return known;
  for (const { id, tools = {} } of project.skills.values()) {
    for (const [tool, { signed }] of Object.entries(tools)) {
      if (!known.has(tool)) known.set(tool, []);
      if (!signed) known.get(tool)?.push(id);
    }
  }
  users.set(project, known);
  return known;
}

function withAddedTools(project: Project, given: ToolFunctions): Project {
  let skills: Map<string, Skill> | undefined;
  for (const key of Object.keys(given)) {
    if (!key.includes('.') || !given[key]) continue;
    let known = usersOf(project).has(key);
    for (let dot = key.indexOf('.'); dot >= 0; dot = key.indexOf('.', dot + 1)) {
      const skill = (skills ?? project.skills).get(key.slice(0, dot));
      const tool = key.slice(dot + 1);
      known ||= skill !== undefined;
      if (!skill || own(skill.tools, tool)) continue;
      skills ??= new Map(project.skills);
      skills.set(skill.id, { ...skill, tools: { ...skill.tools, [tool]: {} } });
    }
    // Or the tool that it was meant to override would run.
    if (!known) throw new TypeError(`The key \`${key}\` of the \`tools\` option names no skill.`);
  }
  return skills ? { ...project, skills } : project;
}

/** `defined` are the tools of the tool files, each by `<skill>.<tool>`. Throws if a tool is missing. */
export function openToolbox(project: Project, defined: ToolFunctions, given: ToolFunctions = {}): Toolbox {
  const has = (key: string): boolean => toolIn(given, key) !== undefined;
  const missing: string[] = [];
  for (const [tool, skills] of usersOf(project)) {
    if (!has(tool) && !skills.every((skill) => has(`${skill}.${tool}`))) missing.push(tool);
  }
  if (missing.length > 0) throw new TypeError(`The \`tools\` option lacks: ${missing.join(', ')}.`);

  const run = (request: Request): Promise<Outcome> => {
    const { skill, call } = request;

    // An entry of a loose type can hold what the signature does not take, and only now is its value known.
    const { signed, parameters = {} } = own(skill.tools, call.tool) ?? {};
    const error = signed && call.by === 'step' && mismatch(parameters, call.args, 'args');
    if (error) return Promise.resolve({ result: { error } });

    const key = `${skill.id}.${call.tool}`;
    const tool = (toolIn(given, key) ?? toolIn(given, call.tool) ?? own(defined, key)) as AnyTool;
    return runTool(tool, request, (name) => {
      const entry = findEntry(project, skill, name);
      return entry?.private && entry.scope !== skill.id ? undefined : entry;
    });
  };
  return { project: withAddedTools(project, given), run };
}
