import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { reportTo } from '../../src/diagnostics/index.js';
import { fakeOf, inputOf, type Scenario, stepOf, writeScenarios } from '../../src/scenario/index.js';
import { readScenarios } from '../../src/scenario/read.js';
import type { Command } from '../../templates/runtime/session/commands.js';
import { folder } from './refund.js';

function read(text: string): Scenario[] {
  const problems: Parameters<typeof reportTo>[0] = [];
  const all = readScenarios({ path: 'a.test.yml', text }, reportTo(problems));
  expect(problems.map(({ code }) => code)).toEqual([]);
  return all.map(({ scenario }) => scenario);
}

it('writes a scenario as a person would', () => {
  expect(writeScenarios(read(readFileSync(`${folder}/refund.test.yml`, 'utf8')))).toMatchInlineSnapshot(`
    "- name: a faulty order is paid back
      memory: { project.email: ada@example.com }
      tools:
        find_order: { sets: { order_found: true } }
        pay_back: [ { throws: bank is down }, {} ]
      steps:
        - activate: refund
          expect: { said: [ utter_ask_order ], at: refund/main/ask_order }
        - message: It is order A7
        - set: { order_id: A7 }
          expect:
            called: [ { find_order: { order: A7, email: ada@example.com } } ]
            texts: [ What is wrong with A7? ]
        - call: pay_back
          expect: { refused: out_of_order }
        - set: { reason: faulty }
          expect: { called: [ pay_back ], waiting: failed }
        - retry: true
          expect: { called: [ pay_back ], at: null }
    "
  `);
});

it('reads back whatever it writes', () => {
  const awkward = fc.constantFrom(
    'yes',
    'No',
    'null',
    '007',
    '1e3',
    '<<',
    'a: b',
    ' a',
    'a \nb ',
    '#',
    '“a”',
    '\r',
    '',
  );
  const text = fc.oneof(awkward, fc.string({ unit: 'binary' }));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(null, true, false, 0, -1.5, 1e21, 1e-7, 2 ** 53),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const values = fc.dictionary(text, value, { maxKeys: 3 });
  const property = fc.property(text, values, (words, set) => {
    const steps = [{ message: words }, { set, expect: { texts: [words, null], at: null } }, { cancel: 'on' }];
    const scenarios = [{ name: words, memory: set, tools: { a: [{ returns: set }] }, steps }] as Scenario[];
    expect(JSON.stringify(read(writeScenarios(scenarios)))).toBe(JSON.stringify(scenarios));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each<Command>([
  { type: 'activate', skill: 'a' },
  { type: 'activate', skill: 'a', block: 'b', values: { c: 1 } },
  { type: 'enter', block: 'b' },
  { type: 'set', values: {} },
  { type: 'call', tool: 't' },
  { type: 'call', tool: 't', args: { c: 1 } },
  { type: 'confirm', yes: false },
  { type: 'advance' },
  { type: 'retry' },
  { type: 'complete' },
  { type: 'cancel' },
  { type: 'cancel', skill: 'a' },
])('turns %j into a step and back', (command) => {
  for (const by of ['model', 'app'] as const) expect(inputOf(stepOf({ command, by }))).toStrictEqual({ command, by });
});

it('turns a recorded outcome into a fake', () => {
  expect(fakeOf({ result: null, writes: {}, said: [] })).toEqual({});
  expect(fakeOf({ thrown: 'down' })).toEqual({ throws: 'down' });
  const outcome = { result: false, writes: { 'a.b': 1 }, said: ['Hi'] };
  expect(fakeOf(outcome)).toEqual({ returns: false, sets: { 'a.b': 1 }, says: ['Hi'] });
});
