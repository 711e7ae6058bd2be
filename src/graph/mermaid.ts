import { type Arrow, type Box, chartsOf, type Diagram, KINDS, type Kind, type Line, type Mark } from './chart.js';
import { HUE_OF, HUES } from './palette.js';

/** Only the shapes that every version of Mermaid has. */
const SHAPES: { readonly [kind in Kind]?: readonly [string, string] } = {
  collect: ['[/', '/]'],
  listen: ['[\\', '\\]'],
  instructions: ['(', ')'],
  say: ['>', ']'],
  set_memory: ['[(', ')]'],
  branch: ['{{', '}}'],
  call: ['[[', ']]'],
  link: ['[[', ']]'],
  block: ['[[', ']]'],
  skill: ['(', ')'],
  start: ['([', '])'],
  end: ['([', '])'],
  fail: ['([', '])'],
  hangup: ['([', '])'],
};

/** Even in quotes Mermaid reads HTML, Markdown, `%%` directives and `direction TB`. Only plain words are safe. */
const SPECIAL =
  /[^\p{L}\p{N}\p{M} _,.?!'“”’…=(){}/-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=direction) |(?<=^\d+)[.)]|^-|(?<=www)\./gu;

/** The seams of what it reads after decoding: `$$` formulas, `fa:` icons, `\n`, and its own stand-ins for entities. */
const SEAM = /(?<=\$)(?=\$)|(?<=:)(?=fa-)|(?<=\\)(?=n)|(?<=ﬂ)(?=°)|(?<=¶)(?=ß)/g;
const WORD_JOINER = '\u2060';

function escaped(text: string): string {
  const parted = text.replace(/[\p{Cc}\p{Cs}]/gu, ' ').replace(SEAM, WORD_JOINER);
  return parted.replace(SPECIAL, (letter) => `#${letter.codePointAt(0)};`);
}

const linesOf = (lines: readonly Line[] = []): string[] => lines.map(({ text }) => escaped(text));

function markOf({ kind, lines }: Mark): string {
  return [`<b>${KINDS[kind][0].toUpperCase()}</b>`, ...linesOf(lines)].join(' ');
}

function boxOf({ kind, title, lines, marks = [] }: Box): string {
  const [open, close] = SHAPES[kind] ?? ['[', ']'];
  const head = title ? `${KINDS[kind][0].toUpperCase()} · <b>${escaped(title)}</b>` : KINDS[kind][0];
  return `${open}"${[head, ...marks.map(markOf), ...linesOf(lines)].join('<br>')}"${close}:::${HUE_OF[kind]}`;
}

/** One flowchart, in which each block is a subgraph. Names are only ever labels; ids are numbered. */
export function toMermaid(diagram: Diagram): string {
  const ids = new Map<string, string>();
  const id = (key: string): string => ids.get(key) ?? (ids.set(key, `n${ids.size}`).get(key) as string);
  const out = ['flowchart TD'];
  const hues = new Set<keyof typeof HUES>();
  const drawn = new Set(chartsOf(diagram).map((chart) => chart.id));

  const draw = (box: Box, indent: string): void => {
    if (drawn.has(box.id)) return;
    drawn.add(box.id);
    hues.add(HUE_OF[box.kind]);
    out.push(`${indent}${id(box.id)}${boxOf(box)}`);
    if (box.marks?.length) out.push(`${indent}style ${id(box.id)} stroke-width:4px`);
  };
  const connect = ({ from, to, label, chosen, steps = [] }: Arrow, indent: string): void => {
    const line = `${chosen ? '-.->' : steps.length > 0 ? '==>' : '-->'}${label.length > 0 ? `|"${linesOf(label).join('<br>')}"|` : ''}`;
    for (const start of steps.length > 0 ? steps : [from]) out.push(`${indent}${id(start)} ${line} ${id(to)}`);
  };

  for (const { map, blocks, title } of diagram.sections) {
    for (const box of map?.boxes.filter(({ opens }) => !opens) ?? []) draw(box, '  ');
    for (const chart of blocks) {
      out.push(`  subgraph ${id(chart.id)}["${escaped(title)} · ${escaped(chart.title)}"]`, '    direction TB');
      for (const box of chart.boxes) draw(box, '    ');
      for (const arrow of chart.arrows) connect(arrow, '    ');
      out.push('  end', `  style ${id(chart.id)} fill:none,stroke:#8b95a3`);
    }
  }
  // Last, since a node belongs to the first subgraph that names it.
  for (const { map } of diagram.sections) {
    for (const box of map?.boxes ?? []) draw(box, '  ');
    for (const arrow of map?.arrows ?? []) connect(arrow, '  ');
  }
  for (const hue of hues) out.push(`  classDef ${hue} fill:${HUES[hue][1]},stroke:${HUES[hue][0]},color:#1b212b`);
  return `${out.join('\n')}\n`;
}

/** Whether Mermaid's default `maxTextSize` and `maxEdges` let it draw this text. */
export function fitsMermaid(text: string): boolean {
  return text.length <= 50_000 && (text.match(/^ +n\d+ [-=]/gm)?.length ?? 0) <= 500;
}
