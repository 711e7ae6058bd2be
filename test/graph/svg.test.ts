import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { projectDiagram } from '../../src/graph/index.js';
import { toSvg } from '../../src/graph/svg/index.js';
import { bank, describeInChromium } from '../dev/support.js';
import { lowered } from '../support/project.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';
import { AWKWARD, awkward, everyKind, ladder } from './projects.js';

/** Runs in the browser: what a reader would find wrong. */
function inspect(svg) {
  const parsed = new DOMParser().parseFromString(svg, 'image/svg+xml');
  const root = document.body.appendChild(parsed.documentElement);
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const holds = (outer, inner) => {
    const [a, b] = [outer.getBoundingClientRect(), inner.getBoundingClientRect()];
    return b.left >= a.left - 1 && b.right <= a.right + 1 && b.top >= a.top - 1 && b.bottom <= a.bottom + 1;
  };
  const frames = all('.outline, .label, .panel, .ground');
  const spills = frames.flatMap((frame) => all('text, .line', frame.parentNode).filter((part) => !holds(frame, part)));
  const boxes = all('.outline, .label').map((box) => box.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const crosses = (line) =>
    Array.from({ length: 19 }, (_, at) =>
      line.getPointAtLength((line.getTotalLength() * (at + 1)) / 20).matrixTransform(line.getScreenCTM()),
    ).some(({ x, y }) => cards.some((box) => meet(box, { left: x + 2, right: x - 2, top: y + 2, bottom: y - 2 })));
  const cards = all('.outline').map((box) => box.getBoundingClientRect());
  return {
    tags: [...new Set(all('*').map(({ localName }) => localName))],
    names: all('.box').map((box) =>
      all('.name', box)
        .map((name) => name.textContent)
        .join(''),
    ),
    words: all('.kind').map((word) => word.textContent),
    faults: [
      ...spills.map((part) => `spills: ${part.textContent || part.parentNode.dataset.from}`),
      ...boxes.flatMap((a, index) => (boxes.slice(0, index).some((b) => meet(a, b)) ? 'overlap' : [])),
      ...all('.arrow .line')
        .filter(crosses)
        .map((line) => `crosses a box: ${line.parentNode.dataset.from}`),
    ],
  };
}

describeInChromium('SVG', (browser) => {
  async function drawn(files) {
    const page = await browser().newPage();
    const found = await page.evaluate(inspect, toSvg(projectDiagram(await lowered(files), 'test')));
    await page.close();
    return found;
  }

  it.each(Object.entries({ bank, everyKind, awkward, ladder: ladder(25) }))(
    'of %s keeps text in its boxes, and boxes apart',
    async (_, files) => {
      expect((await drawn(files)).faults).toEqual([]);
    },
  );

  it('holds any name as text', async () => {
    const { tags, names } = await drawn(awkward);
    expect(tags.sort()).toEqual(['a', 'g', 'path', 'rect', 'style', 'text', 'title']);
    const packed = (name) => name.replaceAll(' ', '');
    expect(names.map(packed)).toEqual(expect.arrayContaining(AWKWARD.map(packed)));
  });

  it('names each kind in words, on its box and again in the legend', async () => {
    const { words } = await drawn(everyKind);
    for (const word of 'ASK,MODEL,SAY,TOOL,SET,DECIDE,PASS,LISTEN,CALL,LINK,HANG UP,ONLY IF,USER CONFIRMS,FAILS'.split(
      ',',
    )) {
      expect(words.filter((each) => each === word).length, word).toBeGreaterThan(1);
    }
  });

  describeShared('of the corpus', () => {
    const names = readdirSync(shared('corpus'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
    it.each(names.map(({ name }) => name))('%s', async (name) => {
      expect((await drawn(readSources(shared('corpus', name)))).faults).toEqual([]);
    });
  });
});
