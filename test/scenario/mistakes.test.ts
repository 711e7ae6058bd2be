import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { playScenarios } from '../../src/scenario/index.js';
import { skill } from '../support/project.js';
import { folder, refund, scenario, subjectOf } from './refund.js';

async function mistakesIn(text: string) {
  const { passed, failed, failures } = await playScenarios(refund, text);
  expect({ passed, failed }).toEqual({ passed: 0, failed: 0 });
  return failures;
}

it.each([
  ['activate: refnd', 'refund'],
  ['activate: { skill: refnd }', 'refund'],
  ['activate: { skill: refund, block: mian }', 'main'],
  ['activate: { skill: refund, values: { reasn: late } }', 'reason'],
  ['enter: mian', 'main'],
  ['set: { refund.reasn: late }', 'refund.reason'],
  ['set: { reasn: late }, expect: { refused: not_writable }', 'reason'],
  ['call: payback', 'pay_back'],
  ['call: { tool: payback }', 'pay_back'],
  ['cancel: refnd', 'refund'],
  ['activate: refund, by: ap', 'app'],
  ['expect: { said: [utter_ask_oder] }', 'utter_ask_order'],
  ['expect: { called: [payback] }', 'pay_back'],
  ['expect: { called: [{ payback: {} }] }', 'pay_back'],
  ['expect: { offers: [payback] }', 'pay_back'],
  ['expect: { visited: [declin] }', 'decline'],
  ['expect: { at: refund/main/declin }', 'refund/main/decline'],
  ['expect: { at: decline }', 'refund/main/decline'],
  ['expect: { paused: [refnd] }', 'refund'],
  ['expect: { waiting: colect }', 'collect'],
  ['expect: { memory: { refund.reasn: null } }', 'refund.reason'],
  ['expect: { memory: { reason: null } }', 'refund.reason'],
  ['expect: { memory: { session.refund.reason: null } }', 'refund.reason'],
  ['retry: true, expect: { refused: unavailable }', 'not_available'],
  ['retry: true, expect: { refused: not_available, paused: [refnd] }', 'refund'],
])('an unknown name in `%s` is an error that suggests %s', async (step, meant) => {
  expect(await mistakesIn(scenario([step]))).toMatchObject([
    { code: 'unknown-in-scenario', line: 5, help: `Did you mean \`${meant}\`?` },
  ]);
});

it.each([
  ['{ payback: {} }', 'unknown-in-scenario', 'pay_back'],
  ['{ refnd.pay_back: {} }', 'unknown-in-scenario', 'pay_back'],
  ['{ pay_back: [{}, { sets: { order_fond: true } }] }', 'unknown-in-scenario', 'order_found'],
  ['{ pay_back: { return: 1 } }', 'unknown-key', 'returns'],
  ['{ pay_back: { returns: 1, throws: down } }', 'bad-scenario', 'one outcome a call'],
  ['{ pay_back: [] }', 'wrong-shape', ''],
])('the fakes %s are an error', async (tools, code, help) => {
  const [mistake, ...others] = await mistakesIn(scenario(['activate: refund'], tools));
  expect([mistake, others]).toMatchObject([{ code, line: 3 }, []]);
  expect(mistake?.help ?? '').toContain(help);
});

it.each([
  ['activte: refund', 'unknown-key'],
  ['activate: refund, said: []', 'unknown-key'],
  ['activate: refund, constructor: 1', 'unknown-key'],
  ['activate: { skill: refund, value: {} }', 'unknown-key'],
  ['expect: { sayd: [] }', 'unknown-key'],
  ['activate: { block: main }', 'missing-key'],
  ['activate: refund, set: { reason: late }', 'bad-scenario'],
  ['message: hi, by: model', 'bad-scenario'],
  ['by: app', 'bad-scenario'],
  ['expect: { refused: too_late }', 'bad-scenario'],
  ['expect: { shows: [""] }', 'bad-scenario'],
  ['expect: { called: [{ pay_back: {}, find_order: {} }] }', 'bad-scenario'],
  ['', 'bad-scenario'],
  ['expect: { said: [], said: [] }', 'duplicate-key'],
  ['activate: refund, expect: ', 'wrong-shape'],
  ['expect: { said: }', 'wrong-shape'],
  ['expect: { at: }', 'wrong-shape'],
  ['advance: false', 'wrong-shape'],
  ['cancel: false', 'wrong-shape'],
  ['confirm: maybe', 'wrong-shape'],
  ['set: reason', 'wrong-shape'],
  ['set: { order_id: 007 }', 'inexact-number'],
  ['expect: { visited: [END] }', 'unknown-in-scenario'],
])('the step `%s` is an error', async (step, code) => {
  expect(await mistakesIn(scenario([step]))).toMatchObject([{ code, line: 5 }]);
});

it.each([
  ['', 'bad-scenario'],
  ['# to do\n', 'bad-scenario'],
  ['[]', 'bad-scenario'],
  ['name: a\nsteps: [activate: refund]', 'bad-scenario'],
  ['- name: a', 'missing-key'],
  ['- steps: [activate: refund]', 'missing-key'],
  ['- { name: a, step: [activate: refund] }', 'unknown-key'],
  ['- { name: a, steps: [] }', 'wrong-shape'],
  ['- { name: a, steps: [retry] }', 'wrong-shape'],
  ['- { name: a, memory: { project.emial: a }, steps: [activate: refund] }', 'unknown-in-scenario'],
  ['- { name: a, memory: { project.email: 1 }, steps: [activate: refund] }', 'bad-scenario'],
  [`${scenario(['activate: refund'])}---\n${scenario(['retry: true'])}`, 'yaml-syntax'],
])('the file %j is an error', async (text, code) => {
  expect(await mistakesIn(text)).toMatchObject([{ code }]);
});

it('takes an unknown name in a command that is expected to be refused for it', async () => {
  const commands = ['activate: nope', 'enter: nope', 'set: { nope: 1 }', 'call: nope', 'cancel: nope'];
  const steps = commands.map((command) => `${command}, expect: { refused: not_available }`);
  expect(await playScenarios(refund, scenario(['activate: refund', ...steps]))).toMatchObject({ passed: 1 });
});

it('refuses a fake that writes a bare entry which only another skill has', async () => {
  const subject = await subjectOf({
    'skills/a/skill.md': skill('', { main: ['id: run, execute_tool: look'] }),
    'skills/b/skill.md': skill('', { main: ['id: ask, collect: age'] }),
  });
  const text = '- { name: a, tools: { look: { sets: { age: 1 } } }, steps: [activate: a] }';
  expect((await playScenarios(subject, text)).failures).toMatchObject([{ message: 'There is no entry `age`.' }]);
});

const sample = readFileSync(`${folder}/refund.test.yml`, 'utf8');

it.each([
  ['a byte-order mark and CRLF', `\uFEFF${sample.replace(/\r?\n/g, '\r\n')}`],
  ['document markers', `---\n${sample}...\n`],
  ['`yes` for `true`', sample.replace('retry: true', 'retry: yes')],
  ['an anchor', `${sample.replace('- name', '- &first\n  name')}- { <<: *first, name: again }\n`],
])('reads a file with %s', async (_, text) => {
  const { passed, failures } = await playScenarios(refund, text);
  expect(failures).toEqual([]);
  expect(passed).toBeGreaterThan(0);
});
