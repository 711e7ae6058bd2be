import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { reportTo } from '../../src/diagnostics/index.js';
import { readYaml } from '../../src/parse/yaml.js';
import { toJson } from '../../src/parse/yaml-node.js';

function read(text: string) {
  const problems = [];
  const node = readYaml({ path: 'a.yml', text }, reportTo(problems));
  return node
    ? toJson(node)
    : problems.map(({ code, span }) => `${code} ${text.slice(0, span.start).split('\n').length}`);
}

const VALUES = [1, 'a b', null, { x: [1, { y: 2 }] }, 'two\nlines\n', [], "it's", true, ['p', 'q']];
const list = (length: number) => Array.from({ length }, (_, n) => VALUES[n % VALUES.length]);
const map = (length: number) => Object.fromEntries(list(length).map((value, n) => [`key${n}`, value]));
const lines = (line: (n: number) => string) => Array.from({ length: 1600 }, (_, n) => line(n)).join('\n');

it.each([500, 501, 502, 999, 1000, 1600])('reads %i items in batches as the package does at once', (length) => {
  for (const value of [list(length), map(length), { a: [list(length), map(length)], b: map(length) }]) {
    for (const collectionStyle of ['block', 'flow'] as const) {
      expect(read(stringify(value, { collectionStyle, aliasDuplicateObjects: false }))).toEqual(value);
    }
    expect(read(JSON.stringify(value))).toEqual(value);
  }
});

it.each([
  lines((n) => `# about ${n}\nk${n}: # why\n\n  a: ${n}\n  # after\n`),
  lines((n) => `k${n}:`),
  lines((n) => (n % 2 ? `- *a${n - 1}` : `- &a${n} [${n}]`)),
  `a:\n${lines((n) => `- id: ${n} # c\n  b:\n  - 1`)}\nb: 1`,
  `[${lines((n) => ` k${n}: ${n}, # c`)}\n]`,
  `[${lines((n) => ` ${n} # c\n ,`)}\n]`,
])('keeps comments, anchors and empty values right across batches (%#)', (text) => {
  expect(read(text)).toEqual(parse(text));
});

it('finds the mistakes inside a batch', () => {
  expect(read(lines((n) => `k${n === 700 ? 3 : n}: 1`))).toEqual(['duplicate-key 701']);
  expect(read(lines((n) => (n === 700 ? 'a: b: c' : `k${n}: 1`)))).toEqual(['yaml-syntax 701']);
});

it('limits aliases as the package does, also those of empty lists', () => {
  const uses = (count: number) => `a: &a x\nb: [${'*a, '.repeat(count)}]`;
  expect(read(uses(99))).toEqual(parse(uses(99)));
  expect(() => parse(uses(100))).toThrow();
  expect(read(uses(100))).toEqual(['too-many-aliases 2']);
  const laughs = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  expect(read(`a0: &a0 []\n${laughs.join('\n')}`)).toEqual(['too-many-aliases 4']);
});
