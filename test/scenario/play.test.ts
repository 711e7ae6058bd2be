import { describe, expect, it, vi } from 'vitest';
import { playScenarios, renderFailures } from '../../src/scenario/index.js';
import * as runtime from '../../templates/runtime/session/index.js';
import { skill } from '../support/project.js';
import { refund, scenario, subjectOf } from './refund.js';

vi.mock('../../templates/runtime/session/index.js', { spy: true });

const START = 'activate: { skill: refund, values: { order_id: A7 } }';
const PASSED = { passed: 1, failed: 0, failures: [] };
const play = (...given: Parameters<typeof scenario>) => playScenarios(refund, scenario(...given));

describe('each key of `expect`', () => {
  it.each([
    ['said', '[utter_ask_reason]', '[]'],
    ['texts', '["What is wrong with A7?"]', '[null]'],
    ['called', '[find_order]', '[find_order, find_order]'],
    ['called', '[{ find_order: { order: A7, email: "ada@example.com" } }]', '[{ find_order: { order: A7 } }]'],
    ['visited', '[ask_order, find_order, ask_reason]', '[find_order, ask_order, ask_reason]'],
    ['at', 'refund/main/ask_reason', 'refund'],
    ['at', 'refund/main/ask_reason', 'null'],
    ['waiting', 'collect', 'idle'],
    ['paused', '[]', '[refund]'],
    ['memory', '{ refund.order_found: true }', '{ refund.order_found: "true" }'],
    ['memory', '{ refund.reason: null }', '{ refund.reason: late }'],
    ['offers', '[]', '[pay_back]'],
  ])('%s: %s passes, and %s fails', async (key, right, wrong) => {
    expect(await play([`${START}, expect: { ${key}: ${right} }`])).toEqual(PASSED);
    expect(await play([`${START}, expect: { ${key}: ${wrong} }`])).toMatchObject({
      passed: 0,
      failed: 1,
      failures: [{ code: 'scenario-failed', line: 5, expected: wrong, actual: right }],
    });
  });

  it('shows and hides name the phrases that are wrong', async () => {
    expect(await play([`${START}, expect: { shows: reason, hides: [zebra] }`])).toEqual(PASSED);
    const { failures } = await play([`${START}, expect: { shows: [reason, zebra], hides: [reason, zebra] }`]);
    expect(failures.map(({ expected }) => expected)).toEqual([
      'instructions with [zebra]',
      'instructions without [reason]',
    ]);
  });

  it.each([
    ['advance: true', 'accepted', 'refused as not_available'],
    ['advance: true, expect: { refused: too_late }', 'refused as too_late', 'refused as not_available'],
    ['activate: refund, expect: { refused: gate_closed, said: [] }', 'refused as gate_closed', 'accepted'],
  ])('%s fails for its answer alone', async (step, expected, actual) => {
    expect((await play([step])).failures).toMatchObject([{ expected, actual }]);
  });

  it('checks the command before it where it stands alone', async () => {
    const steps = ['expect: { said: [], waiting: idle }', START, 'expect: { said: utter_ask_reason }'];
    expect(await play([...steps, 'advance: true, expect: { refused: not_available }', 'expect: { said: [] }'])).toEqual(
      PASSED,
    );
  });
});

describe('fake tools', () => {
  it('take one outcome a call, and repeat the last', async () => {
    const retry = 'retry: true, expect: { called: [find_order], waiting: failed }';
    const tools = '{ find_order: [{ throws: down }, { returns: { ok: false }, says: Not yet. }] }';
    const said = 'expect: { said: [tool.find_order], texts: [Not yet.] }';
    expect(await play([`${START}, expect: { said: [] }`, retry, said, retry, said], tools)).toEqual(PASSED);
  });

  it('are chosen by skill before name', async () => {
    const tools = '{ find_order: { throws: down }, refund.find_order: {} }';
    expect(await play([`${START}, expect: { waiting: collect }`], tools)).toEqual(PASSED);
  });

  it.each(['{ order_found: maybe }', '{ project.email: eve@example.com }'])('throw on writing %s', async (sets) => {
    const steps = [`${START}, expect: { waiting: failed, memory: { refund.order_found: null } }`];
    expect(await play(steps, `{ find_order: { sets: ${sets} } }`)).toEqual(PASSED);
  });

  it('count as called where a validator refuses the command', async () => {
    const blocks = { main: ['id: ask, collect: age'] };
    const subject = await subjectOf({ 'skills/a/skill.md': skill('import_tools: [run_after_setting_age]', blocks) });
    const text = `
- name: too young
  tools: { run_after_setting_age: { returns: { error: too young } } }
  steps:
    - activate: a
    - { set: { age: 3 }, expect: { refused: invalid_value, called: [run_after_setting_age] } }`;
    expect(await playScenarios(subject, text)).toEqual(PASSED);
  });
});

describe('the play with snapshots', () => {
  it('restores before every command', async () => {
    vi.mocked(runtime.reopen).mockClear();
    await play([START, 'message: hello', 'expect: { said: [] }', 'cancel: true']);
    expect(runtime.reopen).toHaveBeenCalledTimes(4);
  });

  it('fails a scenario whose restored session differs, also where nothing is expected', async () => {
    vi.mocked(runtime.reopen).mockImplementationOnce((project, defined, _, options) =>
      runtime.create(project, defined, options),
    );
    const { failures } = await play([START]);
    expect(failures).toMatchObject([{ message: 'demo: `result` differs once the session is saved and restored.' }]);
  });
});

describe('a failure', () => {
  it('shows its line, both values and the conversation', async () => {
    const { failures } = await play([
      START,
      'message: "It is\\e[2J late"',
      'call: pay_back, expect: { refused: out_of_order }',
      'set: { reason: unwanted }, by: app, expect: { called: [pay_back], said: [] }',
      'advance: true',
    ]);
    expect(renderFailures(failures)).toMatchInlineSnapshot(`
      "error[scenario-failed]: demo: \`called\` is not as expected.
        scenarios.test.yml:8:55
          8 |     - { set: { reason: unwanted }, by: app, expect: { called: [pay_back], said: [] } }
            |                                                       ^^^^^^
        expected: [pay_back]
        actual:   []

      error[scenario-failed]: demo: \`said\` is not as expected.
        scenarios.test.yml:8:75
          8 |     - { set: { reason: unwanted }, by: app, expect: { called: [pay_back], said: [] } }
            |                                                                           ^^^^
        expected: []
        actual:   [utter_no_refund]
        The conversation so far:
          app: start
            waiting: idle
          model: activate { skill: refund, values: { order_id: A7 } }
            refund started
            set refund.order_id to A7
            visited ask_order
            visited find_order
            called find_order { order: A7, email: "ada@example.com" }
            set refund.order_found to true
            visited ask_reason
            said utter_ask_reason "What is wrong with A7?"
            waiting: collect, at refund/main/ask_reason
          user: "It is\\u001b[2J late"
            waiting: collect, at refund/main/ask_reason
          model: call pay_back
            refused as out_of_order: \`pay_back\` is run by a step, in its turn. Go on with what is asked of you now.
          app: set { reason: unwanted }
            set refund.reason to unwanted
            visited decline
            said utter_no_refund "I cannot refund that."
            refund completed
            waiting: idle

      "
    `);
  });

  it('leaves the other scenarios to be played', async () => {
    const text = scenario(['retry: true']) + scenario([START]);
    expect(await playScenarios(refund, text)).toMatchObject({ passed: 1, failed: 1 });
  });
});
