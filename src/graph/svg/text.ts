// There is no font to measure with, so widths are estimated, a little on the wide side.
import type { Line } from '../chart.js';
import { type Drawing, element } from './element.js';

export const FONTS = { words: 12, code: 11, name: 12.5, kind: 9.5, heading: 19 } as const;
export type Font = keyof typeof FONTS;

const LINE = 16;
const FULL_WIDTH = /[\p{Emoji_Presentation}\u2E80-\uD7FF\uF900-\uFAFF\uFF00-\uFF60\u{20000}-\u{3FFFF}]/u;

function ems(letter: string, font: Font): number {
  if (letter > '\u2000' && FULL_WIDTH.test(letter)) return 1.25;
  if (font === 'code' || font === 'name') return 0.605;
  if (font === 'kind') return 'I '.includes(letter) ? 0.4 : 'MW'.includes(letter) ? 0.95 : 0.77;
  const plain = " ijlft.,:;'!|Ir(){}".includes(letter) ? 0.3 : 'mwMW@%…'.includes(letter) ? 0.92 : 0.56;
  return (plain === 0.56 && (letter < 'a' || letter > '\u036F') ? 0.7 : plain) * (font === 'heading' ? 1.1 : 1);
}

export function widthOf(text: string, font: Font): number {
  let width = 0;
  for (const letter of text) width += ems(letter, font);
  return width * FONTS[font];
}

/** Breaks between words, and within one that is too long for a row. */
export function wrap(text: string, font: Font, limit: number): string[] {
  const rows: string[] = [];
  let [row, width] = ['', 0];
  for (const word of text.split(/(?<= )/)) {
    for (const piece of widthOf(word.trimEnd(), font) > limit ? word : [word]) {
      if (row && width + widthOf(piece.trimEnd(), font) > limit) {
        rows.push(row);
        [row, width] = ['', 0];
      }
      row += piece;
      width += widthOf(piece, font);
    }
  }
  return [...rows, row].map((each) => each.trimEnd());
}

/** A long condition reads best with a row for each of its parts. */
function rowsOf({ text, code }: Line, limit: number): [string, Font][] {
  const font = code ? 'code' : 'words';
  const parts = code && widthOf(text, font) > limit ? text.split(/ (?=and |or )/) : [text];
  return parts.flatMap((part) => wrap(part, font, limit)).map((row) => [row, font]);
}

export function paragraph(lines: readonly Line[], limit: number): Drawing {
  const rows = lines.flatMap((line) => rowsOf(line, limit));
  const texts = rows.map(([row, font], index) => element('text', { class: font, y: 12 + index * LINE }, [row]));
  const width = rows.reduce((widest, [row, font]) => Math.max(widest, widthOf(row, font)), 0);
  return { element: element('g', {}, texts), width, height: rows.length * LINE };
}
