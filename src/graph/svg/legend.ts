import { type Chart, KINDS } from '../chart.js';
import { HUE_OF } from '../palette.js';
import { heading } from './box.js';
import { type Drawing, element, moved } from './element.js';
import { paragraph } from './text.js';

type Kind = keyof typeof KINDS;

const SELF_EVIDENT: readonly Kind[] = ['start', 'end', 'jump'];
const SIGN = 134;

function entry(sign: Drawing['element'], meaning: string): Drawing {
  const text = paragraph([{ text: meaning }], 276);
  return { element: element('g', {}, [sign, moved(SIGN, 3, [text.element])]), width: SIGN + 276, height: 22 };
}

/** An entry for each sign that the charts use. All have the same size. */
export function legendOf(charts: readonly Chart[]): Drawing[] {
  const boxes = charts.flatMap((chart) => chart.boxes);
  const used = new Set<Kind>(boxes.flatMap(({ kind, marks = [] }) => [kind, ...marks.map((mark) => mark.kind)]));
  const kinds = (Object.keys(KINDS) as Kind[]).filter((kind) => used.has(kind) && !SELF_EVIDENT.includes(kind));
  const entries = kinds.map((kind) => {
    const { element: sign, width } = heading(kind);
    const tint = element('rect', { class: 'tint', width: width + 14, height: 22, rx: 5 });
    return entry(element('g', { class: HUE_OF[kind] }, [tint, moved(7, 4, [sign])]), KINDS[kind][1]);
  });

  const line = [
    element('path', { class: 'line', d: 'M2 11h50' }),
    element('path', { class: 'head', d: 'M58 11l-7-4v8z' }),
  ];
  const arrows = charts.flatMap((chart) => chart.arrows);
  if (arrows.some(({ chosen }) => !chosen))
    entries.push(entry(element('g', {}, line), 'A fixed way: the first that fits is taken.'));
  if (arrows.some(({ chosen }) => chosen))
    entries.push(entry(element('g', { class: 'chosen' }, line), 'A way that the model may choose.'));
  return entries;
}
