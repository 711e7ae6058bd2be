// What the model is offered, under names that every provider takes, and the way back from its calls to commands.
import type { ToolCallPart } from 'ai';
import { hash } from '../runtime/rules/hash.js';
import { isMap } from '../runtime/rules/json.js';
import type { Schema } from '../runtime/rules/schema.js';
import type { Command } from '../runtime/session/commands.js';
import type { Project, View } from '../runtime/session/index.js';
import { COMMAND_TOOLS, type CommandName, object } from './commands.js';
import type { ModelTool } from './model.js';

/** The narrowest of the providers' rules for the name of a tool, and for those of its parameters. */
const PORTABLE = /^[A-Za-z][A-Za-z0-9_-]{0,63}$/;

const isCommand = (name: string): name is CommandName => Object.hasOwn(COMMAND_TOOLS, name);

/** It depends on nothing but the name, so a tool is called the same in all of a history. */
function alias(name: string): string {
  const plain = name.replace(/[^A-Za-z0-9_]+/g, '_').replace(/^[^A-Za-z]+/, '');
  return `${plain.slice(0, 55) || 'tool'}_${hash(name).slice(0, 8)}`;
}

export const portable = (name: string): string => (PORTABLE.test(name) ? name : alias(name));

const toolName = (name: string): string => (isCommand(name) ? alias(name) : portable(name));

/** Providers want an object with portable names at the top. Any other schema goes one level down, as `args`. */
function isWrapped({ type, anyOf, properties = {} }: Schema): boolean {
  return type !== 'object' || anyOf !== undefined || !Object.keys(properties).every((name) => PORTABLE.test(name));
}

function wrap({ $defs, ...args }: Schema): Schema {
  return { ...object({ args }, ['args']), ...($defs && { $defs }) };
}

/** OpenAI refuses an array without `items`, even a tuple that has no room for any. */
function withItems(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (_, part: Schema | null) =>
    part?.type === 'array' && !part.items ? { ...part, items: {} } : part,
  );
}

export function offeredTools(project: Project, view: View): ModelTool[] {
  const commands = (Object.keys(COMMAND_TOOLS) as CommandName[])
    .filter((name) => view.commands.includes(name))
    .map((name) => {
      const [description, parameters] = COMMAND_TOOLS[name](view, project);
      return { name, description, parameters };
    });
  const tools = view.tools.map(({ name, description, parameters }) => ({
    name: toolName(name),
    description: toolName(name) === name ? description : `The tool \`${name}\`. ${description}`,
    parameters: withItems(isWrapped(parameters) ? wrap(parameters) : parameters),
  }));
  return [...commands, ...tools];
}

/**
 * Any name but a command's is a `call`, so that no name reaches `message` or `start`. Nothing is checked here:
 * the session refuses what is malformed or was not offered.
 */
export function commandOf(view: View, { toolName: called, input }: ToolCallPart): Command {
  if (isCommand(called)) return { ...(isMap(input) ? input : { input }), type: called } as Command;
  const tool = view.tools.find(({ name }) => toolName(name) === called);
  const args = tool && isWrapped(tool.parameters) && isMap(input) ? (input.args ?? input) : input;
  return { type: 'call', tool: tool?.name ?? called, args } as Command;
}
