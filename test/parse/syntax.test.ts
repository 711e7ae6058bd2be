import { describe, expect, it } from 'vitest';
import { demo, found } from './project.js';

const talk = (condition: string) => ({ steps: `- id: talk\n  instructions: Ask.\n  complete_when: ${condition}` });
const hi = '- { id: hi, action: utter_hi }';

it.each([
  ['plain over two lines', 'session.demo.a\n    and oops'],
  ['folded', '> # oops\n    session.demo.a\n\n    and oops'],
  ['literal', '|-\n    session.demo.a\n      and oops'],
  ['single-quoted', "'session.demo.a == ''it'' and oops'"],
  ['double-quoted', '"session.demo.a == \\"\\u00e9\\U0001F600\\"\\n and \\\n    oops"'],
])('finds the place inside a scalar that is %s', async (_, condition) => {
  expect(await found(talk(condition))).toEqual(['bare-name oops']);
});

it.each([
  ['!session.demo.a', 'yaml-syntax'],
  ['! session.demo.a', 'yaml-syntax'],
  ['', 'wrong-shape'],
  ['len(session.demo.a) > 1', 'condition-syntax'],
  ['session.demo.a is True', 'condition-syntax'],
  ['session.demo.a.b', 'partial-entry'],
  ['session.demo.a == 9007199254740993', 'inexact-number'],
  ['“session.demo.a”', 'curly-quotes'],
  [`${'not '.repeat(101)}session.demo.a`, 'too-deep'],
  ['['.repeat(1_000_000), 'too-deep'],
])('refuses condition %# with one error', async (condition, code) => {
  expect((await found(talk(condition))).map((it) => it.split(' ')[0])).toEqual([code]);
});

it('takes 100 levels of nesting, and no more', async () => {
  const nested = (depth: number) => ({
    prose: 'Hi.',
    files: { 'agent.yml': `a: ${'['.repeat(depth - 1)}1${']'.repeat(depth - 1)}` },
  });
  expect(await found(nested(100))).toEqual([]);
  expect((await found(nested(101)))[0]).toMatch(/^too-deep/);
  expect(await found(talk(`${'('.repeat(100)}session.demo.a${')'.repeat(100)}`))).toEqual([]);
});

describe('prose', () => {
  const passages = async (prose: string) =>
    (await demo({ prose })).prose.map(({ when, text }) => [when?.text, ...text]);

  it('ends a marker at a blank line or the next marker, but not at a comment', async () => {
    expect(await passages('A\nif: session.demo.a <!-- x -->\nB\n<!-- y -->\nC\nif: True\nD\n\nE')).toEqual([
      [undefined, 'A'],
      ['session.demo.a', 'B\nC'],
      ['True', 'D'],
      [undefined, 'E'],
    ]);
  });

  it('keeps a wrapped sentence as text', async () => {
    const prose = 'Hand over\nif: they ask, before anything\nelse: be brief.';
    expect(await passages(prose)).toEqual([[undefined, prose]]);
  });

  it.each([
    '```md\n:::ordered_block id=x\nsteps: []\n:::\nif: session.a\n@block.no <!-- kept -->\n```',
    '- Like this:\n  ~~~\n  :::ordered_block id=x\n  ~~~',
    'Write `<!--` to ann@tool.example.',
  ])('reads nothing from %j', async (prose) => {
    const skill = await demo({ prose, steps: hi });
    expect([skill.prose.flatMap(({ text }) => text), [...skill.blocks.keys()], skill.tools.size]).toEqual([
      [prose],
      ['main'],
      0,
    ]);
  });

  it('is not made of headings and comments', async () => {
    const skill = await demo({ prose: '# A\n\nB\n===\n\n<!--\n:::ordered_block id=old\n\n:::\n-->', steps: hi });
    expect([skill.prose, skill.start, skill.blocks.size]).toEqual([[], 'main', 1]);
  });

  it.each(['if session.demo.a:', '- if: session.demo.a', '**if:** session.demo.a'])(
    'does not pass %s in silence',
    async (line) => {
      expect(await found({ prose: `${line}\nHi.` })).toEqual([`marker-as-text ${line}`]);
    },
  );

  it.each([':::ordered_block', '::ordered_block id=a', ':::ordered_block id=a b', ':::orderd_block id=a'])(
    'refuses the fence %s',
    async (line) => {
      expect(await found({ prose: `Use @block.a.\n\n${line}\nsteps: []\n:::` })).toEqual([`bad-fence ${line}`]);
    },
  );
});
