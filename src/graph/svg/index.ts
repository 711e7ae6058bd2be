import { type Chart, chartsOf, type Diagram, type Section } from '../chart.js';
import { type Drawing, type Element, element, moved, toXml } from './element.js';
import { drawChart, MAX_ARROWS } from './layout.js';
import { legendOf } from './legend.js';
import { STYLE } from './style.js';
import { paragraph, widthOf, wrap } from './text.js';

const MAX_BOXES = 20_000;
const GAP = 16;
const MARGIN = 24;
/** Panels stand side by side up to this width. */
const PAGE = 1200;

const amount = (value: number): string => value.toLocaleString('en');

export function tooLarge({ title, arrows, of }: Chart): string | undefined {
  if (arrows.length <= MAX_ARROWS) return undefined;
  const name = of === 'steps' ? `The block \`${title}\`` : 'The overview';
  return `${name} has ${amount(arrows.length)} arrows, and at most ${amount(MAX_ARROWS)} can be laid out.`;
}

/** Why the diagram cannot be drawn in good time, if it cannot. */
export function refusalOf(diagram: Diagram): string | undefined {
  for (const { title, map, blocks } of diagram.sections) {
    const reason = [map ?? [], blocks].flat().map(tooLarge).find(Boolean);
    if (reason) return `${title}: ${reason}`;
  }
  const boxes = chartsOf(diagram).reduce((sum, chart) => sum + chart.boxes.length, 0);
  if (boxes <= MAX_BOXES) return undefined;
  return `The diagram has ${amount(boxes)} boxes, and at most ${amount(MAX_BOXES)} go into one SVG.`;
}

/** Left to right, and on in a new row at `limit`. */
function flow(drawings: readonly Drawing[], limit: number, gap = GAP): Drawing {
  const parts: Element[] = [];
  let [x, y, width, height] = [0, 0, 0, 0];
  for (const drawing of drawings) {
    if (x > 0 && x + drawing.width > limit) [x, y] = [0, height + gap];
    parts.push(moved(x, y, [drawing.element]));
    width = Math.max(width, x + drawing.width);
    height = Math.max(height, y + drawing.height);
    x += drawing.width + gap;
  }
  return { element: element('g', {}, parts), width, height };
}

const stack = (drawings: readonly Drawing[], gap: number): Drawing => flow(drawings, 0, gap);

function titled(text: string, font: 'heading' | 'name', limit: number): Drawing {
  const rows = wrap(text, font, limit).map((row) => ({
    element: element('text', { class: font, y: font === 'name' ? 12 : 18 }, [row]),
    width: widthOf(row, font),
    height: font === 'name' ? 16 : 24,
  }));
  return stack(rows, 1);
}

function panel(title: string, content: Drawing, anchor?: string): Drawing {
  const head = titled(title, 'name', Math.max(content.width, 400));
  const [width, height] = [Math.max(content.width, head.width) + 2 * GAP, head.height + content.height + 2 * GAP + 6];
  const parts = [
    element('rect', { class: 'panel', width, height, rx: 10 }),
    moved(GAP, GAP - 2, [head.element]),
    moved((width - content.width) / 2, GAP + head.height + 8, [content.element]),
  ];
  return { element: element('g', anchor ? { id: anchor } : {}, parts), width, height };
}

/** A file that stands alone: it has its own ground, in the reader's light or dark scheme, and fetches nothing. */
export function toSvg(diagram: Diagram): string {
  // The ways between skills are also in the overview of each.
  const map = diagram.map && !tooLarge(diagram.map) ? diagram.map : undefined;
  const targets = diagram.sections.flatMap((section) => [section, ...section.blocks]);
  const anchors = new Map(targets.map(({ id }, index) => [id, `part-${index + 1}`]));

  const drawPanel = (chart: Chart): Drawing => {
    const title = chart.of === 'steps' ? `Block ${chart.title}` : chart.title;
    return panel(
      title,
      drawChart(chart, (id) => anchors.get(id)),
      anchors.get(chart.id),
    );
  };
  const drawSection = (section: Section): Drawing => {
    const panels = flow([section.map ?? [], section.blocks].flat().map(drawPanel), PAGE);
    const limit = Math.max(panels.width, 440);
    const head = stack([titled(section.title, 'heading', limit), paragraph([{ text: section.description }], limit)], 2);
    const whole = stack([head, panels], 12);
    return { ...whole, element: element('g', { id: anchors.get(section.id) ?? '' }, [whole.element]) };
  };

  const body = flow([...(map ? [drawPanel(map)] : []), ...diagram.sections.map(drawSection)], PAGE, 2 * GAP);
  const legend = panel('Legend', flow(legendOf(chartsOf(diagram)), body.width - 2 * GAP, 5));
  const page = stack(
    diagram.sections.length > 1 ? [titled(diagram.title, 'heading', PAGE), legend, body] : [body, legend],
    GAP,
  );
  const [width, height] = [Math.ceil(page.width + 2 * MARGIN), Math.ceil(page.height + 2 * MARGIN)];
  const frame = {
    xmlns: 'http://www.w3.org/2000/svg',
    class: 'skillc',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
  };
  const parts = [
    element('title', {}, [diagram.title]),
    element('style', {}, [STYLE]),
    element('rect', { class: 'ground', width, height, rx: 12 }),
    moved(MARGIN, MARGIN, [page.element]),
  ];
  return `${toXml(element('svg', frame, parts))}\n`;
}
