import { parseArgs } from 'node:util';
import { UsageError } from './failure.js';

/** A flag, unless it has `value` (its placeholder in the help) or `choices`. */
export interface Option {
  readonly help: string;
  readonly value?: string;
  readonly choices?: readonly string[];
  /** Takes several of the choices, separated by commas or by repeating the option. */
  readonly list?: true;
}

type Options = Readonly<Record<string, Option>>;

type ValueOf<O extends Option> = O extends { choices: readonly (infer Choice)[] }
  ? O extends { list: true }
    ? Choice[]
    : Choice
  : O extends { value: string }
    ? string
    : true;

export interface Command<O extends Options = Options> {
  readonly summary: string;
  /** The help of each argument, by its place in the usage line: `<required>`, `[optional]` or `[rest...]`. */
  readonly args: Readonly<Record<string, string>>;
  readonly options: O;
  readonly examples: readonly [string, ...string[]];
  /** Gives the exit status. */
  run(args: readonly string[], options: { readonly [Name in keyof O]?: ValueOf<O[Name]> }): Promise<number>;
}

/** Each file in `commands/` exports one of these as `command`, and is loaded only when it is asked for. */
export function defineCommand<const O extends Options>(command: Command<O>): Command<O> {
  return command;
}

export const PATH = { '[path]': 'A project, a skill folder or a skill.md (default: the working folder)' };

interface Call {
  readonly args: readonly string[];
  readonly options: Readonly<Record<string, never>>;
}

/** Reads a command line by what the command declares. Absent if it asks for help. */
export async function parse(command: Command, line: readonly string[]): Promise<Call | undefined> {
  const declared = new Map(Object.entries(command.options));
  const types = [...declared].map(([name, option]) => [name, { type: takesValue(option) ? 'string' : 'boolean' }]);
  // Node's strict mode has messages that name no fix, so the tokens are checked here.
  const { tokens, positionals } = parseArgs({
    args: [...line],
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });
  const given = tokens.filter((token) => token.kind === 'option');
  if (given.some(({ name }) => name === 'help' || name === 'h')) return undefined;

  const options: Record<string, unknown> = {};
  for (const { name, rawName, value, inlineValue } of given) {
    const option = declared.get(name);
    if (!option) throw await unknown('option', rawName, [...declared.keys(), 'help'].map(dashed));
    if (!takesValue(option) && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    if (takesValue(option) && (!value || (!inlineValue && value.startsWith('-')))) {
      throw new UsageError(`${rawName} needs a value.`);
    }
    const values = (option.list ? value?.split(',').map((part) => part.trim()) : [value ?? '']) ?? [];
    const wrong = values.find((each) => option.choices?.includes(each) === false);
    if (wrong !== undefined) throw await unknown(`value of ${rawName}`, wrong, option.choices ?? []);
    options[name] = option.list ? [...new Set([options[name] ?? [], values].flat())] : (value ?? true);
  }
  checkCount(Object.keys(command.args), positionals);
  return { args: positionals, options: options as Call['options'] };
}

const takesValue = ({ value, choices }: Option): boolean => value !== undefined || choices !== undefined;

const dashed = (name: string): string => `--${name}`;

async function unknown(kind: string, name: string, known: readonly string[]): Promise<UsageError> {
  return (await import('./help.js')).unknown(kind, name, known);
}

function checkCount(places: readonly string[], args: readonly string[]): void {
  const missing = places[args.length];
  if (missing?.startsWith('<')) throw new UsageError(`The argument ${missing} is missing.`);
  if (args.length > places.length && !places.at(-1)?.includes('...')) {
    throw new UsageError(`\`${args[places.length]}\` is one argument too many. Put a path with spaces in quotes.`);
  }
}
