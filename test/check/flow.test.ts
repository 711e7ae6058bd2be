import { expect, it } from 'vitest';
import { demo, found } from '../parse/project.js';

const route = (...branches: string[]) => `- { id: route, noop: true, next: [${branches.join(', ')}] }`;
const on = (condition: string, to = 'END') => `{ if: "${condition.replaceAll('$', 'session.demo.')}", then: ${to} }`;
const ask = '- { id: ask, collect: n }\n';
const codes = async (steps: string, type = 'int') =>
  (await found({ steps, memory: `n: { type: ${type}, llm_settable: true }` })).map((it) => it.split(' ')[0]);

it.each([
  ['whole numbers that leave no gap', ask + route(on('$n <= 5'), on('$n >= 6')), []],
  ['a gap', ask + route(on('$n < 5'), on('$n > 5')), ['unmatched-values']],
  ['an entry that may be unset', route(on('$n == 1'), on('$n != 1 and $n != None')), ['unmatched-values']],
  ['an ordering behind a test for None', route(on('$n is None'), on('$n > 5'), 'else: END'), []],
  [
    'an ordering that an earlier step guards',
    `- { id: a, noop: true, next: [${on('$n', 'route')}, else: END] }\n${route(on('$n > 5'), 'else: END')}`,
    [],
  ],
  [
    'an ordering after a clear',
    `${ask}- { id: b, set_memory: { n: null } }\n${route(on('$n > 5'), 'else: END')}`,
    ['unset-ordering'],
  ],
  ['a contradiction', ask + route(on('$n > 5 and $n < 6'), 'else: END'), ['constant-condition']],
  [
    'a loop that clears its answer',
    `${ask}${route(on('$n > 5'), 'else: b')}\n- { id: b, set_memory: { n: null }, next: ask }`,
    [],
  ],
  ['a loop that steps lead into', `${ask}- { id: a, noop: true }\n- { id: b, noop: true, next: a }`, ['endless-loop']],
])('judges %s', async (_, steps, expected) => {
  expect(await codes(steps)).toEqual(expected);
});

it('finds the gap between two whole numbers for a float', async () => {
  expect(await codes(ask + route(on('$n <= 5'), on('$n >= 6')), 'float')).toEqual(['unmatched-values']);
});

it('takes an order to call a tool that nothing declares as a possible writer', async () => {
  const step = (text: string) => ({
    steps: `- { id: a, instructions: "${text}", complete_when: session.demo.ok }`,
    memory: 'ok: {}',
  });
  expect(await found(step('Call `look_up`.'))).toEqual([]);
  expect(await found(step('Set `ok`.'))).toEqual(['unwritable-entry session.demo.ok']);
});

it('silences only the warning that a comment names, where it stands', async () => {
  const steps = (comment: string) =>
    `- { id: a, noop: true, next: END }\n${comment}\n- { id: b, noop: true, next: END }\n- { id: c, noop: true }`;
  expect(await found({ steps: steps('# skillc-ignore open-gate, unreachable-step: later') })).toEqual([
    'unreachable-step c',
  ]);
  expect(await found({ steps: steps('# skillc-ignore open-gate') })).toHaveLength(2);
  expect(await found({ prose: 'See session.demo.a <!-- skillc-ignore raw-entry-in-prose -->' })).toEqual([]);
  expect(
    await found({
      steps: '- id: a\n  instructions: | # skillc-ignore marker-as-text\n    Hi.\n    if: session.demo.a',
    }),
  ).toEqual([]);
  expect(await found({ steps: '- { id: a, noop: true, next: b } # skillc-ignore unknown-step' })).toHaveLength(1);
});

it('checks a loop of 10,000 steps', async () => {
  const steps = Array.from(
    { length: 10_000 },
    (_, n) => `- { id: s${n}, noop: true, next: [${on(`$e${n} > 1`)}, else: s${(n + 1) % 10_000}] }`,
  );
  expect((await demo({ steps: steps.join('\n') })).blocks.get('main').steps.size).toBe(10_000);
});

it('finds a placeholder that is unset when the skill starts', async () => {
  const example = {
    front: 'utter: [utter_hi: { on: activate }]',
    prose: 'Call @tool.load.',
    responses: 'utter_hi: ["Hi {n}"]',
  };
  expect(await found({ ...example, memory: 'n: {}' })).toEqual(['unset-placeholder utter_hi']);
  expect(await found({ ...example, memory: 'n: { llm_settable: true }' })).toEqual([]);
});

it('finds a kept answer further down a loop', async () => {
  const steps = `${ask}- { id: sure, collect: ok }\n${route(on('$ok'), 'else: b')}\n- { id: b, set_memory: { n: null }, next: ask }`;
  expect(await found({ steps })).toEqual(['stale-answer ask']);
  expect(await found({ steps: steps.replace('n: null', 'n: null, ok: null') })).toEqual([]);
});

it('finds a placeholder that a step has cleared', async () => {
  const steps = `${ask}- { id: b, set_memory: { n: null } }\n- { id: c, action: utter_hi }`;
  expect(await found({ steps, memory: 'n: {}', responses: 'utter_hi: ["Hi {n}"]' })).toEqual([
    'unset-placeholder utter_hi',
  ]);
});

it('finds an open gate that is written with `not`', async () => {
  expect(await found({ prose: 'Help.', front: 'requires: not session.project.n == 1' })).toEqual([
    'open-gate not session.project.n == 1',
  ]);
});

it("lets a skill keep a draft of the project's entry, if a tool can copy it", async () => {
  const draft = { memory: 'n: { llm_settable: true }', files: { 'memory.yml': 'n: {}' } };
  expect(await found({ ...draft, prose: 'Call @tool.save.' })).toEqual([]);
  expect(await found({ ...draft, prose: 'Help.' })).toEqual(['hidden-entry n']);
  expect(await found({ ...draft, prose: 'Call @tool.save with @memory.project.n.' })).toEqual(['hidden-entry n']);
});

it('finds a question that an initial value has answered, unless it is cleared', async () => {
  const memory = 'n: { initial_value: 0 }';
  expect(await found({ memory, steps: ask })).toEqual(['never-asked ask']);
  expect(await found({ memory, steps: `- { id: b, set_memory: { n: null } }\n${ask}` })).toEqual([]);
  expect(await found({ memory, steps: ask.replace(' }', ', ask_before_filling: true }') })).toEqual([]);
});
