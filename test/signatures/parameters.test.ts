import { expect, it } from 'vitest';
import { analyze, renderPretty } from '../../src/index.js';
import { skill, toSources } from '../support/project.js';

const MEMORY = `text: { type: text }
count: { type: int }
yes_no: { type: bool }
things: { type: list }
loose: { type: any }
speed: { type: categorical, enum_values: [slow, fast, drone, owl] }
`;

async function check(type: string, parameters: string, memory: object = { 'memory.yml': MEMORY }) {
  const step = `id: a, execute_tool: t, parameters: ${parameters.replaceAll('$', 'session.project.')}`;
  const files = {
    ...memory,
    'skills/demo/skill.md': skill('', { main: [step] }),
    'skills/demo/tools.ts': `type Tree = { name: string; parts?: Tree[] };\n/** Do it. */\nexport function t(args: ${type}) {}`,
  };
  return (await analyze(toSources(files))).diagnostics;
}

const PAYMENT = "{ kind: 'card'; pan: string } | { kind: 'bank'; iban: string }";

it.each([
  ['{ a: string; b?: number }', '{ a: $text }'],
  ['{ a: number; b: boolean; c: string[] }', '{ a: $count, b: $yes_no, c: $things }'],
  ['{ a: string }', '{ a: $speed }'],
  ["{ a: 'slow' | 'fast' | 'drone' | 'owl' | 'boat' }", '{ a: $speed }'],
  ['{ a: { b: number }; c: unknown }', '{ a: $loose, c: [1, { d: $text }] }'],
  ['{ a: string | null; b: [string, number?] }', '{ a: null, b: [x] }'],
  ['Record<string, number>', '{ a: 1, constructor: 2.5 }'],
  [PAYMENT, '{ kind: bank, iban: $text }'],
  ['{ on: true; until?: string } | { on: false }', '{ on: $yes_no }'],
  ['Tree', '{ name: a, parts: [{ name: b, parts: [] }] }'],
])('%s takes %s', async (type, parameters) => {
  expect(await check(type, parameters)).toEqual([]);
});

it.each([
  ['{ a: string }', '{}', '`t` needs `a`, and this step does not pass it.'],
  ['{ a: { b: string } }', '{ a: {} }', '`t` needs `a.b`, and this step does not pass it.'],
  ['{}', '{ constructor: 1 }', '`t` takes no `constructor`.'],
  ['{ card_id: string }', '{ cardId: x }', '`t` takes no `cardId`. Did you mean `card_id`?'],
  ['{ a: string }', '{ a: 12 }', '`t` takes a string as `a`, but this is `12`. Put it in quotes.'],
  ['{ a?: string }', '{ a: null }', '`t` takes a string as `a`, but this is `null`.'],
  ['{ a: string }', '{ a: $count }', '`t` takes a string as `a`, but `project.count` is of type `int`.'],
  ['{ a: string[] }', '{ a: $text }', '`t` takes a list as `a`, but `project.text` is of type `text`.'],
  ['{ a: [string, string] }', '{ a: [x] }', '`t` takes a list of 2 as `a`, but this is a list of 1.'],
  ["{ a: 'slow' | 'fast' }", '{ a: fsat }', 'but this is `"fsat"`. Did you mean `fast`?'],
  ["{ a: 'slow' | 'fast' }", '{ a: $text }', 'is of type `text`. Give the entry `enum_values`.'],
  [
    "{ a: ('slow' | 'fast')[] }",
    '{ a: [$speed] }',
    '`project.speed` can be `"drone"` or `"owl"`, which `t` does not take as `a[0]`.',
  ],
  [`{ a: \`card_\${string}\` }`, '{ a: c1 }', 'as `a`, but this is `"c1"`.'],
  ['{ a: true }', '{ a: $yes_no }', '`project.yes_no` can be `false`'],
  ['{ on: true; until: string } | { on: false }', '{ on: $yes_no }', '`project.yes_no` can be `true`'],
  [PAYMENT, '{ kind: bank }', '`t` needs `iban`'],
  ['Tree', '{ name: a, parts: [{ name: b, parts: [{ name: 1 }] }] }', 'as `parts[0].parts[0].name`, but this is `1`.'],
])('%s refuses %s', async (type, parameters, words) => {
  const diagnostics = await check(type, parameters);
  expect(diagnostics.map(({ message, help }) => `${message} ${help}`)).toEqual([expect.stringContaining(words)]);
});

it('leaves an inferred entry to the check at run time', async () => {
  expect(await check("{ a: 'slow' | 'fast' }", '{ a: $speed }', {})).toEqual([]);
});

it('shows the line of the step, and the signature beside it', async () => {
  expect(renderPretty(await check('Tree', '{ nmae: a }'))).toMatchInlineSnapshot(`
    "error[unknown-parameter]: \`t\` takes no \`nmae\`.
      skills/demo/skill.md:10:45
       10 |   - { id: a, execute_tool: t, parameters: { nmae: a } }
          |                                             ^^^^
      skills/demo/tools.ts:3:1
        3 | t(args: { name: string; parts?: Tree[] })
          | ----------------------------------------- its signature
      help: Did you mean \`name\`?
    "
  `);
});
