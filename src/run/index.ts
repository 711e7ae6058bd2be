// `skillc run`: reads lines until the input or the conversation ends.
import { parse } from 'yaml';
import { maskMemory } from '../../templates/runtime/rules/mask.js';
import { piiOf } from '../../templates/runtime/session/perform.js';
import { Mistake } from './console.js';
import { type Choice, choicesOf, showChoices, showMenu } from './menu.js';
import { commandOf, firstWord } from './moves.js';
import type { Player, Stage } from './player.js';
import { note, placeOf, say, warn } from './show.js';

const HELP = `Type what the user says, or:
/1, /2, …        pick from the menu, which an empty line shows
/app <move>      send a move as the app: /app set project.member=true
/fake <tool> …   say what it does: { sets: { found: true }, returns: 3 }
                 or { throws: down }
/view            what the model is told and offered
/memory          every entry that is set, with pii masked
/quit            or Ctrl-D
Without a model, you can also type its moves:
/activate <skill> [block] [name=value…]   /enter <block>   /cancel [skill]
/set name=value…   /call <tool> [name=value…]   /confirm yes|no
/advance   /retry   /complete`;

/** `save` is called after each change. */
export async function converse(stage: Stage, player: Player, resumed: boolean, save: () => void): Promise<void> {
  const { console, session } = stage;
  const withMoves = player.asModel !== undefined;
  if (resumed) recall(stage);
  else await player.start();
  save();

  let shown = '';
  for (let view = session.view(); view.waiting !== 'ended'; view = session.view()) {
    const choices = choicesOf(stage, view, withMoves);
    const menu = JSON.stringify([view, choices]);
    if (menu !== shown) showMenu(stage, view, choices, withMoves);
    shown = menu;

    const line = (await console.read(`${console.colors.bold('you>')} `))?.trim();
    if (line === undefined || line === '/quit' || line === '/exit') return;
    // At a question a number is an answer, and only `/1` picks from the menu.
    const isPick = withMoves && !['collect', 'confirm'].includes(view.waiting) && /^\d+$/.test(line);
    try {
      if (line === '' || line === '/') showChoices(console, choices);
      else if (isPick || line.startsWith('/')) await obey(stage, player, choices, line.replace(/^\//, ''));
      else await player.message(line);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      warn(console, error.message);
    }
    save();
  }
  note(console, 'The conversation has ended.');
}

function recall({ console, history, session }: Stage): void {
  const content = history.at(-1)?.content ?? [];
  const parts =
    typeof content === 'string' ? [content] : content.map((part) => (part.type === 'text' ? part.text : ''));
  note(console, `Resumed at ${placeOf(session.view())}`);
  if (/[\p{L}\p{N}]/u.test(parts.join(''))) say(console, { text: parts.join('') });
}

async function obey(stage: Stage, player: Player, choices: readonly Choice[], line: string): Promise<void> {
  const { console, project, session, toolkit } = stage;
  const [word, rest] = firstWord(line);
  const view = session.view();

  if (/^\d+$/.test(word)) {
    const choice = choices[Number(word) - 1];
    if (!choice) throw new Mistake(`The menu has no ${word}. An empty line shows it.`);
    return 'line' in choice ? obey(stage, player, choices, `${choice.line} ${rest}`) : player.tap(choice);
  }
  switch (word) {
    case 'help':
      return note(console, HELP);
    case 'view': {
      const { instructions, commands, tools, writable } = view;
      const names = (offers: typeof view.blocks): string => offers.map(({ name }) => name).join(', ') || 'none';
      const lists = [`commands: ${commands.join(', ')}`, `tools: ${names(tools)}`, `writable: ${names(writable)}`];
      return note(console, [`[${placeOf(view)}]`, instructions, ...lists].filter(Boolean).join('\n'));
    }
    case 'memory':
      return note(console, memoryOf(stage).join('\n') || 'Nothing is set.');
    case 'fake': {
      const [tool, outcome] = firstWord(rest);
      toolkit.fake(tool, yamlOf(outcome || '{}'));
      return note(console, `${tool} is faked from now on.`);
    }
    case 'app':
      return player.asApp(await commandOf(console, project, view, rest));
    default:
      if (!player.asModel)
        throw new Mistake(`There is no /${word} while a model plays. /help lists what you can type.`);
      return player.asModel(await commandOf(console, project, view, line));
  }
}

function memoryOf({ project, session }: Stage): string[] {
  const memory = { ...session.memory };
  return Object.entries(maskMemory(piiOf(project, memory), memory)).flatMap(([scope, values]) =>
    Object.entries(values).flatMap(([name, value]) =>
      value === null ? [] : `${scope}.${name} = ${JSON.stringify(value)}`,
    ),
  );
}

function yamlOf(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch (error) {
    throw new Mistake(`That is not YAML: ${(error as Error).message.split('\n')[0]}`);
  }
}
