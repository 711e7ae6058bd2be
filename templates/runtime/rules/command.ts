import { isMap, type JsonMap, own, toJson } from './json.js';
import { Refusal, refuse } from './refusal.js';

/** For each type of command, its fields and their types. `?` marks one that may be left out. */
export interface Grammar {
  readonly [type: string]: { readonly [field: string]: `${'string' | 'boolean' | 'object'}${'' | '?'}` };
}

/** The commands that a machine and a session both take. */
export const STEP_COMMANDS: Grammar = {
  set: { values: 'object' },
  confirm: { yes: 'boolean' },
  advance: {},
  retry: {},
};

export function unknownType(grammar: Grammar): Refusal {
  return new Refusal('invalid_command', `A command's \`type\` is one of: ${Object.keys(grammar).join(', ')}.`);
}

/** A private copy of a command that came from outside, if it is well formed. */
export function parseCommand<Command>(grammar: Grammar, input: unknown): Command {
  const { type, ...given }: JsonMap = isMap(input) ? (input as JsonMap) : {};
  const fields = typeof type === 'string' ? own(grammar, type) : undefined;
  if (!fields) throw unknownType(grammar);

  const command: Record<string, unknown> = { type };
  for (const field of new Set([...Object.keys(fields), ...Object.keys(given)])) {
    const expected = own(fields, field);
    const value = own(given, field) ?? null;
    // Models send `null` for what they leave out.
    if (value === null && (!expected || expected.endsWith('?'))) continue;
    if (value === null || Array.isArray(value) || !expected?.startsWith(typeof value)) {
      const shape = Object.entries(fields).map(([name, kind]) => `, ${name}: ${kind}`);
      refuse('invalid_command', `Send it as { type: '${type}'${shape.join('')} }.`);
    }
    command[field] = toJson(value) ?? refuse('invalid_value', `\`${field}\` must be JSON, at most 100 levels deep.`);
  }
  return command as Command;
}
