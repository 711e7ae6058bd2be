import { type Arrow, type Box, type Chart, idOf } from '../chart.js';

/** Up to this many arrows, all are drawn. */
const FEW = 60;
const NEAR = 6;

/**
 * In a large chart, an arrow to a box far away ends in a small box that names it. Nobody can follow such arrows by eye,
 * and the time to lay them out grows with the square of their length. The first way to each box is always drawn.
 */
export function shorten(chart: Chart): Chart {
  if (chart.arrows.length <= FEW) return chart;
  const places = placesOf(chart);
  const titles = new Map(chart.boxes.map(({ id, title }) => [id, title]));
  const jumps: Box[] = [];
  const arrows = chart.arrows.map((arrow): Arrow => {
    const [from, to] = [places.get(arrow.from), places.get(arrow.to)];
    if (to?.by === arrow || Math.abs((to?.order ?? 0) - (from?.order ?? 0)) <= NEAR) return arrow;
    const id = idOf(arrow.from, arrow.to, String(jumps.length), '', 'jump');
    jumps.push({ id, kind: 'jump', title: titles.get(arrow.to) ?? '' });
    return { ...arrow, to: id };
  });
  return { ...chart, boxes: [...chart.boxes, ...jumps], arrows };
}

/** For each box its place in the author's order, and the arrow to it from the nearest box above. */
function placesOf({ boxes, arrows }: Chart): Map<string, { order: number; by?: Arrow }> {
  const places = new Map<string, { order: number; by?: Arrow }>(boxes.map(({ id }, order) => [id, { order }]));
  const orderOf = (id: string): number => places.get(id)?.order ?? 0;
  for (const arrow of arrows) {
    const place = places.get(arrow.to);
    const from = orderOf(arrow.from);
    if (place && from < place.order && (!place.by || from > orderOf(place.by.from))) place.by = arrow;
  }
  return places;
}
