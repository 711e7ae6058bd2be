import { type Box, KINDS, type Kind, type Mark } from '../chart.js';
import { HUE_OF } from '../palette.js';
import { type Drawing, type Element, element, moved } from './element.js';
import { paragraph, widthOf, wrap } from './text.js';

/** Strokes in a square of 14. */
const ICONS: { readonly [kind in Kind | Mark['kind']]: string } = {
  collect: 'M4 4.6a3 3 0 1 1 4.6 2.5C7.6 7.8 7 8.2 7 9.4M7 12.2v.1',
  instructions: 'M7 1Q7.8 6.2 13 7 7.8 7.8 7 13 6.2 7.8 1 7 6.2 6.2 7 1z',
  say: 'M1.5 2h11v7.5H6.5l-3 3v-3h-2z',
  execute: 'M8 1 2.5 8H7l-1 5 5.5-7H7z',
  set_memory: 'M2.5 5h9M2.5 9h9',
  branch: 'M7 1l6 6-6 6-6-6z',
  noop: 'M7 2v10M4 9l3 3 3-3',
  listen: 'M2 6v2M5.3 2.5v9M8.7 4.5v5M12 6v2',
  call: 'M2 3h7a3.2 3.2 0 0 1 0 6.4H2.5M5 6.5 2 9.4l3 3',
  link: 'M3 11l8-8M5 3h6v6',
  hangup: 'M7 1.5v5M4 3.5a5 5 0 1 0 6 0',
  gate: 'M2.5 6.5h9v6h-9zM4.5 6.5V4a2.5 2.5 0 0 1 5 0v2.5',
  confirm: 'M2 7.5 5.5 11 12 3.5',
  skill: 'M7 1l5.2 3v6L7 13l-5.2-3V4z',
  block: 'M2 3h.1M5 3h7M2 7h.1M5 7h7M2 11h.1M5 11h7',
  start: 'M4 2.5v9L11.5 7z',
  end: 'M3 3h8v8H3z',
  fail: 'M3 3l8 8M11 3l-8 8',
  jump: 'M2 7h10M8.5 3.5 12 7l-3.5 3.5',
};

const PAD = 11;
const HEAD = 30;
const TEXT = 250;

interface Band {
  readonly kind: Kind | Mark['kind'];
  readonly head: Drawing;
  readonly body: Drawing;
}

/** The icon and the word of a kind, and a name beside them. */
export function heading(kind: Band['kind'], title = ''): Drawing {
  const word = KINDS[kind][0].toUpperCase();
  const indent = 19 + widthOf(word, 'kind') + (title ? 6 : 0);
  const rows = title ? wrap(title, 'name', TEXT + 30 - indent) : [];
  return {
    element: element('g', {}, [
      element('path', { class: 'icon', d: ICONS[kind] }),
      element('text', { class: 'kind', x: 19, y: 10.6 }, [word]),
      ...rows.map((row, index) => element('text', { class: 'name', x: indent, y: 11.2 + 16 * index }, [row])),
    ]),
    width: indent + rows.reduce((widest, row) => Math.max(widest, widthOf(row, 'name')), 0),
    height: HEAD + 16 * Math.max(0, rows.length - 1),
  };
}

function outline(kind: Kind, width: number, height: number): Element {
  if (kind !== 'branch') return element('rect', { class: 'outline', width, height, rx: isPill(kind) ? HEAD / 2 : 7 });
  const points = `0,${height / 2} 9,0 ${width - 9},0 ${width},${height / 2} ${width - 9},${height} 9,${height}`;
  return element('polygon', { class: 'outline', points });
}

const isPill = (kind: Kind): boolean => ['start', 'end', 'fail', 'jump'].includes(kind);

/** A card: its heading, what must hold before it runs, then what it does. */
export function drawBox({ kind, title, lines = [], marks = [] }: Box): Drawing {
  const head = heading(kind, title);
  const body = paragraph(lines, TEXT);
  const bands = marks.map(
    (mark): Band => ({ kind: mark.kind, head: heading(mark.kind), body: paragraph(mark.lines, TEXT) }),
  );
  const widths = [head, body, ...bands.flatMap((band) => [band.head, band.body])].map((part) => part.width);
  const pad = kind === 'branch' ? PAD + 4 : PAD;
  const width = Math.ceil(Math.max(...widths)) + 2 * pad;

  const parts = [moved(pad, 8, [head.element])];
  let y = head.height;
  for (const band of bands) {
    const height = 26 + (band.body.height && band.body.height + 3);
    const isLast = band === bands.at(-1) && body.height === 0;
    const foot = isLast ? `V${height - 7}q0 7-7 7H7q-7 0-7-7` : `V${height}H0`;
    const content = [moved(PAD, 6, [band.head.element]), moved(PAD, 23, [band.body.element])];
    parts.push(
      moved(0, y, [element('path', { class: 'tint', d: `M0 0H${width}${foot}z` }), ...content], {
        class: HUE_OF[band.kind],
      }),
    );
    y += height;
  }
  if (body.height > 0) parts.push(moved(PAD, y + 6, [body.element]));
  const height = y + (body.height > 0 ? body.height + 13 : 0);

  const shape = outline(kind, width, height);
  const fill = (name: string): Element => ({ ...shape, attributes: { ...shape.attributes, class: name } });
  const cap = element('path', { class: 'tint', d: `M0 ${head.height}V7q0-7 7-7H${width - 7}q7 0 7 7V${head.height}z` });
  const ground = height === head.height ? [fill('tint')] : [fill('card'), cap];
  return { element: element('g', { class: HUE_OF[kind] }, [fill('halo'), ...ground, ...parts, shape]), width, height };
}
