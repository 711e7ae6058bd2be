import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import { type Arrow, type Chart, KINDS } from '../chart.js';
import { drawBox } from './box.js';
import { type Drawing, element, moved, round, type Size } from './element.js';
import { drawLine, type Placed } from './line.js';
import { shorten } from './shorten.js';
import { paragraph } from './text.js';

/** The layout's time and its depth of recursion grow faster than a chart does. */
export const MAX_ARROWS = 1000;

const MARGIN = 10;

function drawLabel({ label }: Arrow): Drawing | undefined {
  if (label.length === 0) return undefined;
  const text = paragraph(label, 220);
  const [width, height] = [text.width + 12, text.height + 5];
  const parts = [element('rect', { class: 'label', width, height, rx: 5 }), moved(6, 2.5, [text.element])];
  return { element: element('g', {}, parts), width, height };
}

/** Boxes carry `data-id`, and arrows `data-from` and `data-to`, for whoever wants to light them. */
export function drawChart(whole: Chart, anchorOf: (id: string) => string | undefined = () => undefined): Drawing {
  const chart = shorten(whole);
  const across = chart.of === 'map';
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: across ? 'LR' : 'TB', nodesep: across ? 14 : 28, edgesep: 16, ranksep: across ? 48 : 38 });

  // The library keeps ids as the keys of plain objects, so it is given none of the author's.
  const keys = new Map(chart.boxes.map(({ id }, index) => [id, `n${index}`]));
  const boxes = chart.boxes.map((box, index) => {
    const drawing = drawBox(box);
    const place: NodeLabel = { width: drawing.width, height: drawing.height };
    graph.setNode(`n${index}`, place);
    return { box, drawing, place };
  });
  // The library puts the last arrow of a box leftmost, and branches should read in their order.
  const arrows = chart.arrows.toReversed().map((arrow, index) => {
    const label = drawLabel(arrow);
    const route: EdgeLabel = { width: label?.width ?? 0, height: label?.height ?? 0, labelpos: 'c' };
    graph.setEdge(keys.get(arrow.from) ?? '', keys.get(arrow.to) ?? '', route, `e${index}`);
    return { arrow, label, route };
  });
  layout(graph);

  const places = new Map(boxes.map(({ box, place }) => [box.id, place]));
  const rows = new Map<number, number>();
  for (const { x = 0, y = 0, width = 0, height = 0 } of [...places.values(), ...arrows.map(({ route }) => route)]) {
    const [middle, room] = across ? [round(x), width] : [round(y), height];
    rows.set(middle, Math.max(room, rows.get(middle) ?? 0));
  }
  const corner = ({ x = 0, y = 0 }: Partial<Point>, { width, height }: Size): [number, number] => [
    x - width / 2,
    y - height / 2,
  ];
  const lines = arrows.map(({ arrow, label, route }) => {
    const [from, to] = [places.get(arrow.from), places.get(arrow.to)] as [Placed, Placed];
    const between = from === to ? [route as Point] : (route.points?.slice(1, -1) ?? []);
    const parts = drawLine({ from, to, between }, rows, across);
    if (label) parts.push(moved(...corner(route, label), [label.element]));
    return element(
      'g',
      { class: arrow.chosen ? 'arrow chosen' : 'arrow', 'data-from': arrow.from, 'data-to': arrow.to },
      parts,
    );
  });
  const cards = boxes.map(({ box, drawing, place }) => {
    const href = box.opens && anchorOf(box.opens);
    const card = href ? element('a', { href: `#${href}` }, [drawing.element]) : drawing.element;
    const opens = box.opens ? { 'data-opens': box.opens } : {};
    return moved(...corner(place, drawing), [element('title', {}, [KINDS[box.kind][1]]), card], {
      class: 'box',
      'data-id': box.id,
      ...opens,
    });
  });
  const { width = 0, height = 0 } = graph.graph();
  return {
    element: moved(MARGIN, MARGIN, [...lines, ...cards]),
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
  };
}
