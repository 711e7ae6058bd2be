import { shownButtons } from '../../templates/ai-sdk/buttons.js';
import type { Button } from '../../templates/runtime/rules/events.js';
import { schemaOf } from '../../templates/runtime/rules/schema.js';
import type { View } from '../../templates/runtime/session/index.js';
import { askedEntry } from './author.js';
import { type Console, printable } from './console.js';
import { type Move, movesOf } from './moves.js';
import type { Stage } from './player.js';
import { note, placeOf } from './show.js';
import { hintOf } from './values.js';

export type Choice = Button | Move;

const WIDTH = 78;

/** The open buttons and, if the author plays the model, its moves. */
export function choicesOf({ history }: Stage, view: View, withMoves: boolean): Choice[] {
  const buttons = [...shownButtons(history, view)].flatMap(({ button, open }) => (open ? button : []));
  return [...buttons, ...(withMoves ? movesOf(view) : [])];
}

/** At a question the author mostly just answers, so the moves are listed only on request. */
export function showMenu(stage: Stage, view: View, choices: readonly Choice[], withMoves: boolean): void {
  const { console, project } = stage;
  const entry = askedEntry(project, view);
  const isQuestion = entry !== undefined || view.waiting === 'confirm';
  if (withMoves && isQuestion) {
    const wanted = entry ? `${entry.name} (${hintOf(schemaOf(entry))})` : 'yes or no';
    note(console, `[${placeOf(view)}] Type ${wanted}, or Enter for moves.`);
  } else if (withMoves) {
    note(console, `[${placeOf(view)}]`);
    if (view.instructions) note(console, view.instructions.trim().replace(/^/gm, '| '));
  }
  showChoices(console, isQuestion ? choices.filter((choice) => 'title' in choice) : choices);
}

export function showChoices(console: Console, choices: readonly Choice[]): void {
  const { dim, bold } = console.colors;
  const labels = choices.map((choice) => printable('line' in choice ? choice.line : `[ ${choice.title} ]`));
  const width = Math.max(0, ...labels.map(({ length }) => length));
  for (const [at, choice] of choices.entries()) {
    const room = Math.max(WIDTH - width - 8, 20);
    const help = 'line' in choice ? printable(choice.help).replace(/\s+/g, ' ').trim() : '';
    const short = help.length > room ? `${help.slice(0, room - 1)}…` : help;
    const label = short ? `${labels[at]?.padEnd(width)}  ${dim(short)}` : labels[at];
    console.write(`  ${bold(`/${at + 1}`.padEnd(3))} ${label}`);
  }
}
