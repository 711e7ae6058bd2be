// The model's moves, as lines that the author picks or types: `activate refill medication=aspirin`.
import { own } from '../../templates/runtime/rules/json.js';
import { type Schema, schemaOf } from '../../templates/runtime/rules/schema.js';
import type { Command } from '../../templates/runtime/session/commands.js';
import type { Project, View } from '../../templates/runtime/session/index.js';
import { findEntry } from '../../templates/runtime/session/project.js';
import { type Console, Mistake } from './console.js';
import { askFor, fieldsOf, pairsOf, yesOrNo } from './values.js';

export interface Move {
  readonly line: string;
  readonly help: string;
}

export function movesOf(view: View): Move[] {
  const { skill, skills, blocks, tools, writable, paused, commands } = view;
  const named = (verb: string, offers: View['blocks']): Move[] =>
    offers.map(({ name, description }) => ({ line: `${verb} ${name}`, help: description }));
  const plain = (verb: Command['type'], help: string): Move[] =>
    commands.includes(verb) ? [{ line: verb, help }] : [];
  return [
    ...named('enter', blocks),
    ...named('call', tools),
    ...plain('advance', 'End this step'),
    ...plain('retry', 'Try the step again'),
    ...plain('complete', `End ${skill}`),
    ...plain('set', writable.map(({ name }) => name).join(', ')),
    // Within a skill, a long list of others would bury its own moves.
    ...(skill === null || skills.length <= 3 ? named('activate', skills) : plain('activate', 'Another skill')),
    ...(skill === null ? [] : plain('cancel', `Give up ${skill}`)),
    ...paused.map((name) => ({ line: `cancel ${name}`, help: 'Give up the paused task' })),
  ];
}

export function firstWord(line: string): [word: string, rest: string] {
  const [, word = '', rest = ''] = /^\s*(\S*)\s*(.*)$/s.exec(line) ?? [];
  return [word, rest];
}

/** Asks for what the line leaves out. Whether the move is allowed is for the session to say. */
export async function commandOf(console: Console, project: Project, view: View, line: string): Promise<Command> {
  const [type, rest] = firstWord(line);
  const [name, pairs] = firstWord(rest);
  const entryIn = (skill: string | null) => (key: string) => {
    const entry = findEntry(project, project.skills.get(skill ?? ''), key);
    return entry && schemaOf(entry);
  };
  const orAsk = async (kind: string, offers: View['blocks']): Promise<string> =>
    name ||
    String((await askFor(console, [[kind, { type: 'string', enum: offers.map(({ name }) => name) }]]))[kind] ?? '');

  switch (type) {
    case 'activate': {
      const skill = await orAsk('skill', view.skills);
      const [word, after] = firstWord(pairs);
      const inBlock = word !== '' && !word.includes('=');
      return { type, skill, ...(inBlock && { block: word }), values: pairsOf(inBlock ? after : pairs, entryIn(skill)) };
    }
    case 'enter':
      return { type, block: await orAsk('block', view.blocks) };
    case 'set': {
      const fields = view.writable.map(({ name, schema }): [string, Schema] => [name, schema]);
      return { type, values: rest ? pairsOf(rest, entryIn(view.skill)) : await askFor(console, fields) };
    }
    case 'call': {
      const tool = await orAsk('tool', view.tools);
      const fields = fieldsOf(own(project.skills.get(view.skill ?? '')?.tools, tool)?.parameters);
      const args = pairs ? pairsOf(pairs, (key) => fields.get(key)) : await askFor(console, [...fields]);
      return { type, tool, args };
    }
    case 'confirm': {
      const yes = yesOrNo(name);
      if (yes === undefined) throw new Mistake('Write /confirm yes or /confirm no.');
      return { type, yes };
    }
    case 'cancel':
      return name ? { type, skill: name } : { type };
    case 'advance':
    case 'retry':
    case 'complete':
      return { type };
    default:
      throw new Mistake(`There is no /${type}. /help lists what you can type.`);
  }
}
