import { describe, expect, it } from 'vitest';
import { skill } from '../support/project.js';
import { decide, type Written } from './support.js';

const ENTRIES = `
    agreed: { type: bool }
    checked: { type: bool }
    amount: { type: int }
    count: { type: int, llm_settable: true }
    price: { type: float, llm_settable: true }
    balance: { type: float }
    code: { type: text, llm_settable: true }
    thing: { llm_settable: true }`;

const memory = `schema:\n  public:${ENTRIES}`;
/** An entry that no step collects could be written by `pay` as it fails, and a retry would then see that. */
const PURE = { pay: [] };
const shop = (steps: string[], front = '', more: Record<string, string> = {}) => ({
  'skills/shop/skill.md': skill(front, { main: steps }),
  'skills/shop/memory.yml': memory,
  ...more,
});
const controlled = (id: string, steps: string[], front = '') => ({
  [`skills/${id}/skill.md`]: skill(front, { main: steps }),
});
const gate = (condition: string): string => `tool_constraints:\n  - pay: { requires: "${condition}" }`;
const PAY = 'id: pay, execute_tool: pay';
const verdict = async (files: Record<string, string>, rule: Omit<Written, 'tool'>, writes = PURE): Promise<string> => {
  const result = await decide(files, { tool: 'pay', ...rule }, { writes });
  return result.neverRuns ? 'never runs' : result.verdict;
};
const own = (text: string): string => text.replaceAll('$', 'session.shop.');

describe('mutating a proved skill', () => {
  const steps = ['id: tell, utter: utter_terms', 'id: check, execute_tool: check', PAY];
  const front = (requires: string, confirmation: string): string =>
    `tool_constraints:\n  - pay: { requires: ${requires}, requires_confirmation: ${confirmation} }`;
  const [GATE, ASK] = ['session.shop.checked', '{ utter_for_confirmation: utter_sure }'];
  const responses = { 'responses.yml': 'responses: { utter_terms: [Terms.], utter_sure: [Sure?] }' };
  const rule = { after: ['utter_terms', 'check', 'utter_sure'], only_if: GATE, at_most_once: true };

  it.each([
    ['nothing', 'proved', steps, front(GATE, ASK)],
    ['the gate is dropped', 'violated', steps, front('session.shop.checked or True', ASK)],
    ['two steps change places', 'violated', [steps[0], PAY, steps[1]], front('not session.shop.count', ASK)],
    ['the disclosure comes last', 'violated', [steps[1], PAY, steps[0]], front(GATE, ASK)],
    ['the confirmation is removed', 'violated', steps, front(GATE, 'false')],
    ['the disclosure is removed', 'violated', steps.slice(1), front(GATE, ASK)],
    [
      'the step loops',
      'violated',
      [...steps, 'id: more, instructions: More?, next: [{ if: session.shop.code, then: pay }, { else: END }]'],
      front(GATE, ASK),
    ],
  ])('%s: %s', async (_, expected, mutated, constraints) => {
    expect(await verdict(shop(mutated, constraints, responses), rule)).toBe(expected);
  });
});

describe('values', () => {
  it.each([
    ['$count > 5', '$count >= 6', 'proved'],
    ['$price > 5', '$price >= 6', 'violated'],
    ['$count > 5 and $count < 6', 'False', 'never runs'],
    ['$price > 5 and $price < 5.0001', 'False', 'violated'],
    ['$price > 1e300', '$price < 0', 'violated'],
    ['$count < -3', '$count != -4', 'violated'],
    ["$code > 'a' and $code < 'aa'", 'False', 'violated'],
    ["$code not in ['', 'example', 'other', 'a']", 'not $code', 'violated'],
    ['$thing', '$thing == True', 'violated'],
    ['not $thing', "$thing in [None, False, 0, '']", 'violated'],
    ['not ($price > 10)', '$price <= 10', 'proved'],
    ['$price <= $balance', '$balance >= $price', 'proved'],
    ['$price <= $balance', '$price < $balance', 'violated'],
    ['$count < $price and $price < $balance', '$count < $balance', 'proved'],
    ['$price <= $balance and $balance < 10', '$price < 10', 'proved'],
    ['0 < $count and $count < $amount', '$amount > 2', 'violated'],
    ['0 < $count and $count < $amount', '$amount >= 2', 'proved'],
    ['$thing == $code', '$thing == $code', 'proved'],
  ])('a gate of %s, and a rule of %s: %s', async (requires, rule, expected) => {
    const files = shop(['id: load, execute_tool: load', PAY], gate(own(requires)));
    expect(await verdict(files, { only_if: own(rule) })).toBe(expected);
  });

  it('an unanswerable branch fails the block, and takes no path', async () => {
    const route = `id: route, noop: true, next: [{ if: ${own('$price > 10')}, then: END }, { else: pay }]`;
    expect(await verdict(shop([route, PAY]), { only_if: own('$price <= 10') })).toBe('proved');
  });
});

describe('corrections', () => {
  const ask = `id: ask, collect: amount, next: [{ if: ${own('$amount > 100')}, then: END }, { else: agree }]`;
  const agree = 'id: agree, collect: agreed';

  it('a changed answer goes through its branch again', async () => {
    expect(await verdict(shop([ask, agree, PAY]), { only_if: own('$amount <= 100') })).toBe('proved');
  });

  it('where the waiting step awaits it, an answer that was acted on changes without going back', async () => {
    const again = `id: again, instructions: Go on., complete_when: ${own('$amount > 0 and $code')}`;
    const steps = [ask, 'id: agree, execute_tool: check', again, PAY];
    expect(await verdict(shop(steps), { only_if: own('$amount <= 100') })).toBe('violated');
  });

  it('another value of the same class is a correction too', async () => {
    const signature = '/**\n * Pays.\n * @readonly\n */\nexport function pay(_: { code: string }) {}';
    const steps = [
      'id: ask, collect: code',
      `${PAY}, parameters: { code: session.shop.code }`,
      'id: rest, action: action_listen',
    ];
    const files = shop(steps, '', { 'skills/shop/tools.ts': signature });
    expect(await verdict(files, { at_most_once: true }, {})).toBe('violated');
  }, 60_000);
});

describe('other skills', () => {
  const steps = [
    `id: route, noop: true, next: [{ if: session.project.open, then: wait }, { else: END }]`,
    'id: wait, action: action_listen',
    PAY,
  ];
  const other = { 'skills/other/skill.md': skill('', { main: ['id: close, set_memory: { open: false }'] }) };
  const rule = { only_if: 'session.project.open' };
  const open = (attributes: string) => ({ 'memory.yml': `open: { type: bool, ${attributes} }` });

  it('a pause in which another skill changes project memory is a real conversation', async () => {
    const result = await decide(
      shop(steps, '', { ...other, ...open('mutable: true') }),
      { tool: 'pay', ...rule },
      { writes: PURE },
    );
    expect(result.counterexample.scenario).toMatchObject({
      memory: { 'project.open': true },
      steps: [
        { activate: 'shop' },
        { activate: 'other' },
        { activate: 'shop' },
        { message: '…', expect: { called: ['pay'] } },
      ],
    });
  });

  it('a write-once entry stays', async () => {
    expect(await verdict(shop(steps, '', { ...other, ...open('') }), rule)).toBe('proved');
  });

  it('an entry that the model may set stays while it is an answer of a paused block', async () => {
    const talk = { 'skills/other/skill.md': skill('', {}, 'Chat.') };
    const files = shop(steps, '', { ...talk, ...open('llm_settable: true') });
    expect(await verdict(files, rule)).toBe('proved');
  });

  it('the tools of a called skill are part of the run, and those of a linked one are not', async () => {
    const auth = { 'skills/auth/skill.md': skill('hidden: true', { main: ['id: pin, execute_tool: check_pin', PAY] }) };
    expect(await verdict(shop(['id: in, call: auth', PAY], '', auth), { after: ['check_pin'] })).toBe('proved');
    expect(await verdict(shop(['id: in, call: auth', PAY], '', auth), { at_most_once: true })).toBe('violated');
    expect(await verdict(shop([PAY, 'id: on, link: auth'], '', auth), { at_most_once: true })).toBe('proved');
  });

  it('a skill that the text refers to can run the tool', async () => {
    const helper = { 'skills/helper/skill.md': skill('hidden: true', { main: [PAY] }) };
    const files = shop(['id: talk, instructions: See @skill.helper.', 'id: tell, utter: utter_terms', PAY], '', helper);
    expect(await verdict(files, { after: ['utter_terms'] })).toBe('violated');
  });

  const faq = { 'skills/faq/skill.md': skill('', {}, 'Chat.') };
  const closing = (id: string, front: string) => ({
    [`skills/${id}/skill.md`]: skill(front, { main: ['id: close, set_memory: { open: false }'] }),
  });

  it.each([
    ['only the paused skill calls it', 'proved', closing('sub', 'hidden: true')],
    ['the model can start it', 'violated', closing('sub', '')],
    [
      'another skill calls it',
      'violated',
      { ...closing('sub', 'hidden: true'), ...controlled('far', ['id: in, call: sub']) },
    ],
    [
      'it opens the session',
      'proved',
      { ...controlled('sub', ['id: no, noop: true']), ...closing('default_session_start', '') },
    ],
    [
      'it follows the last task',
      'proved',
      { ...controlled('sub', ['id: no, noop: true']), ...closing('default_completed', '') },
    ],
  ])('a skill that writes the entry, where %s: %s', async (_, expected, others) => {
    const first = ['id: in, call: sub', 'id: on, set_memory: { open: true }', ...steps];
    expect(await verdict(shop(first, '', { ...faq, ...others, ...open('mutable: true') }), rule)).toBe(expected);
  });

  it('a hidden skill that the text refers to is played, if the rule rests on its order', async () => {
    const [tell, on] = ['id: tell, utter: utter_terms', 'id: on, set_memory: { open: true }'];
    const wait = 'id: wait, instructions: See @skill.terms., complete_when: session.project.open';
    const played = (order: string[]) => {
      const others = { ...faq, ...controlled('terms', order, 'hidden: true'), ...open('mutable: true') };
      return verdict(shop(['id: off, set_memory: { open: false }', wait, PAY], '', others), { after: ['utter_terms'] });
    };
    expect(await played(['id: ear, action: action_listen', tell, on])).toBe('proved');
    expect(await played([on, 'id: ear, action: action_listen', tell])).toBe('violated');
  });

  it('the model can write in the name of the skill that called a hidden one', async () => {
    const others = {
      ...controlled('top', ['id: in, call: shop', 'id: ask, collect: level']),
      'memory.yml': 'level: { type: int, mutable: true }',
    };
    const files = shop(['id: one, set_memory: { level: 1 }', steps[1], PAY], 'hidden: true', others);
    expect(await verdict(files, { only_if: 'session.project.level == 1' })).toBe('violated');
  });

  it('values that are sent while a resolver runs answer early', async () => {
    const files = shop(['id: in, call: sub', PAY], '', {
      'agent.yml':
        'orchestrator: { preconditions: { known: { satisfied_when: session.project.member, resolve_with: auth } } }',
      'memory.yml': 'member: { type: text }',
      'skills/sub/memory.yml': 'schema: { public: { size: { type: int } } }',
      ...controlled('sub', ['id: ask, collect: size, utterance: utter_size'], 'precondition: known\nhidden: true'),
      ...controlled('auth', ['id: ask, collect: member']),
    });
    expect(await verdict(files, { after: ['utter_size'] })).toBe('violated');
  });

  it("the name of the paused skill can be the project's entry", async () => {
    const offer = controlled('default_continue_interrupted', [PAY]);
    const files = { ...offer, ...faq, 'memory.yml': 'interrupted_task_name: { type: text }' };
    const only_if = "session.project.interrupted_task_name != 'other'";
    expect(await verdict(files, { skill: 'default_continue_interrupted', only_if })).toBe('violated');
  });

  it('what only an over-approximation breaks is unknown, never violated', async () => {
    const stuck = `id: never, instructions: Wait., complete_when: ${own('$count > 1 and $count < 2')}`;
    const closed = { 'skills/other/skill.md': skill('', { main: [stuck, 'id: close, set_memory: { open: false }'] }) };
    const result = await decide(
      shop(steps, '', { ...closed, ...open('mutable: true') }),
      { tool: 'pay', ...rule },
      { writes: PURE },
    );
    expect(result).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('other skills') });
  });
});

describe('the rest of what a proof covers', () => {
  const consent = (always: boolean) => [
    'id: wait, action: action_listen',
    `id: agree, collect: agreed, utterance: utter_agree, ask_before_filling: ${always}`,
    PAY,
  ];
  const button = '{ title: Agree, payload: "set:session.shop.agreed=true" }';
  const responses = { 'responses.yml': `responses: { utter_agree: [{ text: Agree?, buttons: [${button}] }] }` };

  it('a button of an earlier run answers early, unless the step always asks', async () => {
    expect(await verdict(shop(consent(false), '', responses), { after: ['utter_agree'] })).toBe('violated');
    expect(await verdict(shop(consent(true), '', responses), { after: ['utter_agree'] })).toBe('proved');
  });

  it('a validator runs before its value counts, and can write memory', async () => {
    const front = 'tool_constraints:\n  - run_after_setting_amount: {}\n  - pay: { requires: session.shop.checked }';
    const files = shop(['id: ask, collect: amount', PAY], front);
    expect(await verdict(files, { after: ['run_after_setting_amount'] })).toBe('proved');
    expect(await verdict(files, { only_if: 'False' })).toBe('violated');
  });

  it('consent is asked anew when a value that its question read out changes', async () => {
    const steps = ['id: start, set_memory: { count: 1 }', 'id: agree, collect: agreed, utterance: utter_agree', PAY];
    const length = async (text: string): Promise<number> => {
      const files = shop(steps, '', { 'responses.yml': `responses: { utter_agree: ["${text}"] }` });
      const { counterexample } = await decide(files, { tool: 'pay', only_if: own('$count == 1') });
      return counterexample.scenario.steps.length;
    };
    expect([await length('Agree?'), await length('Agree to {count}?')]).toEqual([3, 4]);
  });

  it("a set of a project entry runs another skill's validator", async () => {
    const files = shop(
      [
        'id: shut, set_memory: { open: false }',
        'id: wait, instructions: Wait., complete_when: session.project.open',
        PAY,
      ],
      '',
      {
        'memory.yml': 'level: { type: int, llm_settable: true }\nopen: { type: bool, mutable: true }',
        'skills/other/skill.md': skill('disabled: true\nimport_tools: [run_after_setting_level]', {}, 'Chat.'),
      },
    );
    const { counterexample } = await decide(files, { tool: 'pay', only_if: 'False' });
    expect(counterexample.scenario.tools).toEqual({ run_after_setting_level: { sets: { 'project.open': true } } });
  });

  it('a tool that failed has not succeeded, though its writes count', async () => {
    const files = {
      ...shop([]),
      'skills/shop/skill.md': skill(gate('session.shop.checked'), {}, 'Call @tool.check, then @tool.pay.'),
    };
    const { counterexample } = await decide(files, { tool: 'pay', after: ['check'] });
    expect(counterexample.scenario.tools).toEqual({
      check: { sets: { 'shop.checked': true }, returns: { ok: false } },
    });
  });

  it('a tool that fails can spoil the condition for its own retry', async () => {
    const files = shop(['id: set, set_memory: { checked: true }', PAY]);
    expect(await verdict(files, { only_if: 'session.shop.checked' }, {})).toBe('violated');
    expect(await verdict(files, { only_if: 'session.shop.checked' })).toBe('proved');
  });

  it('a tool writes only what its source writes', async () => {
    const tools = (body: string): string => `import type { ToolContext } from '../../generated/types.js';
/** Checks. */
export function check(_: {}, context: ToolContext<'shop'>) { ${body} }`;
    const files = (body: string) =>
      shop(['id: set, set_memory: { checked: true }', 'id: check, execute_tool: check', PAY], '', {
        'skills/shop/tools.ts': tools(body),
      });
    const rule = { only_if: 'session.shop.checked' };
    expect(await verdict(files("context.memory.set('balance', 1);"), rule)).toBe('proved');
    expect(await verdict(files("context.memory.set('checked', true);"), rule)).toBe('violated');
  }, 60_000);

  it('what a tool is seen to write counts, also where the rest of its source cannot be read', async () => {
    const tools = `import type { ToolContext } from '../../generated/types.js';
declare function audit(context: unknown): void;
/** Checks. */
export function check(_: {}, context: ToolContext<'shop'>) { context.memory.set('agreed', true); audit(context); }`;
    const steps = ['id: check, execute_tool: check', 'id: agree, collect: agreed, utterance: utter_agree', PAY];
    const files = shop(steps, '', { 'skills/shop/tools.ts': tools });
    expect(await verdict(files, { after: ['utter_agree'] })).toBe('violated');
  }, 60_000);

  it('a response with no variant that applies has not been said', async () => {
    const large = '{ text: Terms., condition: session.shop.count > 9 }';
    const said = (variants: string, steps: string[], front: string, options = {}) =>
      decide(
        shop(steps, front, { 'responses.yml': `responses: { utter_terms: [${variants}] }` }),
        { tool: 'pay', after: ['utter_terms'] },
        { writes: PURE, ...options },
      );
    const steps = ['id: tell, utter: utter_terms', PAY];
    expect((await said(large, steps, '')).counterexample.scenario.steps).toMatchObject([{ expect: { texts: [null] } }]);
    expect((await said(`${large}, Small terms.`, steps, '')).verdict).toBe('proved');
    expect((await said(large, ['id: fix, set_memory: { count: 10 }', ...steps], '')).verdict).toBe('proved');

    const asks = 'tool_constraints:\n  - pay: { requires_confirmation: { utter_for_confirmation: utter_terms } }';
    expect((await said(large, [PAY], asks)).verdict).toBe('violated');
    expect((await said(large, [PAY], asks, { limits: { runs: 1 } })).verdict).toBe('unknown');
  });

  it('a trigger is said before the tool that its condition lets run', async () => {
    const front = `${gate('session.shop.count > 9')}\nutter:\n  - utter_bulk: { when: session.shop.count > LIMIT }`;
    expect(await verdict(shop([PAY], front.replace('LIMIT', '5')), { after: ['utter_bulk'] })).toBe('proved');
    expect(await verdict(shop([PAY], front.replace('LIMIT', '10')), { after: ['utter_bulk'] })).toBe('violated');
  });

  it('a loop of tools is followed to its end', async () => {
    const poll = 'id: poll, execute_tool: poll, next: [{ if: session.shop.checked, then: pay }, { else: poll }]';
    expect(await verdict(shop([poll, PAY]), { after: ['poll'], only_if: 'session.shop.checked' })).toBe('proved');
  });

  it('says so if the skill can never start', async () => {
    expect(await verdict(shop([PAY], 'disabled: true'), { only_if: 'False' })).toBe('never runs');
  });

  it('past a limit, only what follows from the gate or the confirmation is proved', async () => {
    const front =
      'tool_constraints:\n  - pay: { requires: session.shop.count > 5, requires_confirmation: { utter_for_confirmation: utter_sure } }';
    const files = shop(['id: tell, utter: utter_terms', PAY], front);
    const limited = async (rule: object) =>
      (await decide(files, { tool: 'pay', ...rule }, { limits: { runs: 1 } })).verdict;
    expect(await limited({ only_if: own('$count > 0'), after: ['utter_sure'] })).toBe('proved');
    expect(await limited({ only_if: own('$count > 6') })).toBe('unknown');
    expect(await limited({ after: ['utter_terms'] })).toBe('unknown');
  });

  it('a limit gives unknown, with the reason', async () => {
    const files = shop(['id: agree, collect: agreed', PAY]);
    const result = await decide(files, { tool: 'pay', at_most_once: true }, { limits: { runs: 5 } });
    expect(result).toMatchObject({ verdict: 'unknown', reason: 'There are too many ways through the skill.' });
  });
});
