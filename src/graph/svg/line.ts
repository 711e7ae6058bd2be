// Turns the points that the layout gives an arrow into a smooth line, which meets each box squarely.
import type { Point } from '@dagrejs/dagre';
import { type Element, element, round, type Size } from './element.js';

/** `x` and `y` are its centre. */
export type Placed = Point & Size;

const HEAD = 7;

/** All is worked out for a chart that runs down the page. One that runs across is its mirror image. */
const flip = ({ x, y }: Point): Point => ({ x: y, y: x });
const flipBox = (box: Placed): Placed => ({ ...flip(box), width: box.height, height: box.width });

/** Where a line from `towards` meets the box: on the side that faces it, and off centre if it comes from afar. */
function port(box: Placed, towards: Point): Point {
  const reach = Math.max(0, box.width / 2 - 16);
  const x = box.x + Math.max(-reach, Math.min(reach, (towards.x - box.x) * 0.45));
  return { x, y: box.y + (Math.sign(towards.y - box.y) * box.height) / 2 };
}

/** The room of each row of boxes and labels, by its middle. A line runs straight in it, and bends only between rows. */
export type Rows = ReadonlyMap<number, number>;

function course(from: Placed, to: Placed, between: readonly Point[], rows: Rows): Point[] {
  const way = Math.sign(to.y - from.y);
  const edge = (x: number, y: number, side: number): Point => ({
    x,
    y: y + (side * way * (rows.get(round(y)) ?? 0)) / 2,
  });
  const [start, end] = [port(from, between[0] ?? to), port(to, between.at(-1) ?? from)];
  const through = between.flatMap(({ x, y }) => (rows.get(round(y)) ? [edge(x, y, -1), edge(x, y, 1)] : []));
  return [start, edge(start.x, from.y, 1), ...through, edge(end.x, to.y, -1), end];
}

export interface Route {
  readonly from: Placed;
  readonly to: Placed;
  /** The points between the boxes or, for an arrow from a box to itself, the place of its label. */
  readonly between: readonly Point[];
}

export function drawLine(route: Route, rows: Rows, across: boolean): Element[] {
  const [from, to] = [route.from, route.to].map((box) => (across ? flipBox(box) : box)) as [Placed, Placed];
  const between = across ? route.between.map(flip) : route.between;
  const at = (x: number, y: number): string => (across ? `${round(y)} ${round(x)}` : `${round(x)} ${round(y)}`);
  const paths = (line: string, head: string): Element[] => [
    element('path', { class: 'line', d: line }),
    element('path', { class: 'head', d: `${head}z` }),
  ];

  if (route.from === route.to) {
    const [x, far, { y }] = [from.x + from.width / 2, between[0]?.x ?? 0, from];
    const line = `M${at(x, y - 9)}L${at(far, y - 9)}L${at(far, y + 9)}L${at(x + HEAD, y + 9)}`;
    return paths(line, `M${at(x, y + 9)}L${at(x + HEAD, y + 5)}L${at(x + HEAD, y + 13)}`);
  }

  const points = course(from, to, between, rows);
  const way = Math.sign(to.y - from.y);
  const tip = points.at(-1) as Point;
  const neck = tip.y - way * HEAD;
  let line = '';
  let last: Point | undefined;
  for (const { x, y: wanted } of points) {
    const y = way * Math.min(way * wanted, way * neck);
    const middle = ((last?.y ?? y) + y) / 2;
    if (!last) line = `M${at(x, y)}`;
    else if (round(last.x) !== round(x)) line += `C${at(last.x, middle)} ${at(x, middle)} ${at(x, y)}`;
    else if (last.y !== y) line += `L${at(x, y)}`;
    last = { x, y };
  }
  return paths(line, `M${at(tip.x, tip.y)}L${at(tip.x - 4, neck)}L${at(tip.x + 4, neck)}`);
}
