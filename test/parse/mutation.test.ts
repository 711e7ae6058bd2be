import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyze, renderPretty } from '../../src/index.js';
import { load } from '../../src/load/index.js';
import { sample } from './project.js';

const SCRAPS = [
  '',
  '\n',
  '  ',
  '\t',
  ':',
  '- ',
  '"',
  "'",
  '`',
  '\\',
  '{',
  '}',
  '[',
  '(',
  '#',
  '&a ',
  '*a',
  '!',
  '|',
  '>',
];
const WORDS = [
  ':::\n',
  '---\n',
  '```\n',
  '<!--',
  '*/',
  '__proto__',
  'constructor',
  'END',
  'null',
  '.nan',
  '1e999',
  '😀',
];
const edit = fc.record({
  file: fc.nat(),
  at: fc.nat(),
  cut: fc.nat(12),
  word: fc.boolean(),
  put: fc.constantFrom(...SCRAPS, ...WORDS),
});

it('never throws on a damaged project, and accepts only what loads', async () => {
  let loaded = 0;
  const property = fc.asyncProperty(
    fc.noBias(fc.array(edit, { minLength: 1, maxLength: 2 })),
    fc.boolean(),
    async (edits, declared) => {
      const sources = sample
        .filter(({ path }) => declared || !path.endsWith('memory.yml'))
        .map((source) => ({ ...source }));
      for (const { file, at, cut, word, put } of edits) {
        const source = sources[file % 2 ? 0 : (file >> 1) % sources.length];
        const words = source.text.match(/\w+/g);
        const start = at % source.text.length;
        source.text = word
          ? source.text.replaceAll(words[at % words.length], put)
          : source.text.slice(0, start) + put + source.text.slice(start + cut);
      }
      const { project, diagnostics } = await analyze(sources);
      expect(renderPretty(diagnostics)).not.toMatch(/undefined|\[object/);
      expect(project === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
      if (project) loaded += Number(Boolean(await load(project)));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.MUTATIONS ?? 600), endOnFailure: true });
  expect(loaded).toBeGreaterThan(30);
});
