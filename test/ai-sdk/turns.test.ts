import { describe, expect, it } from 'vitest';
import { generateTurn, streamTurn } from '../../templates/ai-sdk/index.js';
import { loaded, skill } from '../support/project.js';
import { ACCEPT, bank, openBank, PHONE, TO_BO } from './bank.js';
import { MODES, openChat } from './chat.js';
import { activate, calls, set } from './server.js';

describe.each(MODES)('a well-behaved model, by %s', (mode) => {
  it('takes one call for a scripted question, and none for the start or a button', async () => {
    const { chat, tools } = await openBank(mode);
    expect(await chat.turn({})).toMatchObject({ texts: [], history: [], usage: { modelCalls: 0 } });
    expect(await chat.turn('Pay Bo', calls(activate('transfer', { payee: 'Bo' })))).toMatchObject({
      texts: ['How much?'],
      usage: { modelCalls: 1, inputTokens: 100, outputTokens: 10 },
    });
    const asked = await chat.turn('Five', calls(set({ amount: 5 })));
    expect(asked.replies).toMatchObject([{ from: 'skill', response: 'utter_ask_terms', buttons: { length: 2 } }]);
    expect((await chat.turn(ACCEPT)).texts).toEqual(['Send 5 to Bo?']);
    const sent = await chat.turn('Yes', calls(['confirm', { yes: true }]));
    expect(sent.texts).toEqual([`Sent. We have texted ${PHONE}.`]);
    expect(sent.events).toContainEqual(expect.objectContaining({ type: 'tool_called', tool: 'pay', args: TO_BO }));
    expect(tools.pay).toHaveBeenCalledOnce();

    await chat.turn('Thanks', { text: 'Any time.' });
    const seen = JSON.stringify(chat.api.requests.at(-1).messages).replaceAll('\\', '');
    for (const part of ['tapped "I accept"', '"risk":"low"', '"receipt":"r-7"', 'Sent. We have texted [set].']) {
      expect(seen).toContain(part);
    }
    expect(JSON.stringify([chat.api.requests, chat.history])).not.toContain(PHONE);
  });

  it('is offered only what applies, with exact schemas, after a prompt that stays the same', async () => {
    const { chat } = await openBank(mode);
    await chat.turn({ message: 'Pay', context: 'Today is Monday.' }, calls(activate('transfer')));
    expect(Object.keys(chat.offered())).toEqual(['activate']);
    const { skill, values } = chat.offered().activate.parameters.properties;
    expect(skill.enum).toEqual(['advice', 'balance', 'hours', 'transfer']);
    const answers = { payee: { type: 'string', description: 'Who gets the money.' }, amount: { type: 'integer' } };
    expect(values.anyOf.map(({ properties }) => properties)).toEqual([answers]);

    await chat.turn('Bo', calls(set({ payee: 'Bo' })));
    expect(Object.keys(chat.offered())).toEqual(['activate', 'cancel', 'set']);
    expect(chat.offered().set.parameters.properties.values.properties).toEqual(answers);
    expect(chat.offered().activate.parameters.properties.skill.enum).toEqual(['advice', 'balance', 'hours']);
    expect(chat.offered().set.strict).toBe(false);

    const [first, second] = chat.api.requests.map(({ messages }) => messages[0].content);
    expect(first).toMatch(/^You are a bank's assistant\.\n\n# Rules\n- Be brief\./);
    expect(first.split('# Context\nToday is Monday.\n\n')[0]).toBe(second.split('# Now')[0]);
    expect(second).toContain('This step waits for `transfer.payee`');
  });

  it("gets its tools' results and words them", async () => {
    const { chat } = await openBank(mode);
    const script = [calls(activate('balance')), calls(['get_balance']), { text: 'It is 12.' }];
    expect((await chat.turn('Balance?', ...script)).replies).toEqual([
      { from: 'model', text: 'It is 12.', buttons: [] },
    ]);
    expect(chat.api.requests.at(-1).messages.at(-1).content).toContain('"balance":12');
    expect((await chat.turn('Thanks', { text: 'Bye.', calls: [['complete']] })).texts).toEqual(['Bye.']);
  });

  it('speaks after the responses, also those of a later call', async () => {
    const { chat } = await openBank(mode);
    const script = [{ text: 'Gladly.', calls: [activate('balance')] }, calls(activate('transfer'))];
    expect((await chat.turn('Pay', ...script)).texts).toEqual(['Whom do you want to pay?', 'Gladly.']);
  });

  it('leads back to a paused task', async () => {
    const { chat } = await openBank(mode);
    await chat.turn('Pay Bo', calls(activate('transfer', { payee: 'Bo' })));
    const turn = await chat.turn(
      { message: 'Hours?', rephrase: false },
      calls(activate('hours')),
      calls(activate('transfer')),
    );
    expect(turn.texts).toEqual(['We open at 9.', 'How much?']);
  });

  it('is called after a command of the app only if somebody has to speak', async () => {
    const { chat } = await openBank(mode);
    expect((await chat.turn({ command: { type: 'activate', skill: 'hours' } })).texts).toEqual(['We open at 9.']);
    const turn = await chat.turn({ command: { type: 'activate', skill: 'advice' } }, { text: 'Your goals?' });
    expect(turn.texts).toEqual(['Your goals?']);
  });

  it.each([
    [{ text: 'Our doors open at 9!' }, 'Our doors open at 9!'],
    [{ text: 'Our doors open at 10!' }, 'We open at 9.'],
    [{ text: '' }, 'We open at 9.'],
    [{ status: 500 }, 'We open at 9.'],
  ])('rewords a response that allows it, or leaves it as written: %j', async (line, text) => {
    const { chat } = await openBank(mode);
    const turn = await chat.turn('Hours?', calls(activate('hours')), line);
    expect([turn.texts, turn.failure, chat.history.at(-1).content]).toEqual([[text], undefined, text]);
    expect(chat.offered()).toEqual({});
  });

  it('never rewords a confirmation', async () => {
    const { chat } = await openBank(mode);
    await chat.turn('Pay Bo 5', calls(activate('transfer', TO_BO)));
    expect((await chat.turn('I do', calls(set({ terms: true })))).texts).toEqual(['Send 5 to Bo?']);
  });

  it('reaches tools whose names clash with a command or that providers do not take', async () => {
    const names = ['cancel', 'prüfen', 'x'.repeat(70), 'message'];
    const project = await loaded({ 'skills/odd/skill.md': skill('', {}, 'Help.') });
    const ran = [];
    const tools = Object.fromEntries(names.map((name) => [`odd.${name}`, () => void ran.push(name)]));
    const chat = await openChat(project, mode, tools);
    await chat.turn('Hi', calls(activate('odd')), { text: 'Yes?' });
    const [, , ...aliases] = Object.keys(chat.offered());
    expect(chat.offered()[aliases[0]].description).toContain('`cancel`');
    await chat.turn('All', calls(...aliases.map((name) => [name])), { text: 'Done.' });
    expect([ran, chat.session.view().skill]).toEqual([names, 'odd']);
  });

  it('is offered a union of objects and a tuple in shapes that providers take, and is held to them', async () => {
    const project = await loaded({
      'skills/shop/skill.md': skill('', {}, 'Use @tool.pay.'),
      'skills/shop/tools.ts': `/** Pay. */
        export function pay(args: { kind: 'card'; expires: [number, number] } | { kind: 'bank'; iban: string }) {}`,
    });
    const chat = await openChat(project, mode, { pay: (args) => args });
    const [wrong, right] = [
      { kind: 'bank', expires: [1, 30] },
      { kind: 'card', expires: [1, 30] },
    ];
    const script = [calls(activate('shop')), calls(['pay', { args: wrong }]), calls(['pay', { args: right }])];
    await chat.turn('Hi', ...script, { text: 'Done.' });
    expect(chat.offered().pay.parameters.properties.args.anyOf).toHaveLength(2);
    expect(chat.results().slice(1)).toMatchObject([{ code: 'invalid_value' }, { events: [{ result: right }] }]);
  });

  it('passes arguments whose names providers do not take', async () => {
    const steps = ['id: run, execute_tool: look, parameters: { größe: 1 }'];
    const project = await loaded({ 'skills/odd/skill.md': skill('', { main: steps }, 'Use @tool.look.') });
    const chat = await openChat(project, mode, { look: (args) => args });
    await chat.turn('Hi', calls(activate('odd')), calls(['look', { args: { größe: 1 } }]), { text: 'Done.' });
    expect(chat.results().at(-1).events).toEqual([{ tool: 'look', result: { größe: 1 } }]);
  });
});

describe('streaming', () => {
  it('gives a response while the model is still at work, and its words only as drafts until then', async () => {
    const { chat } = await openBank('stream');
    const controller = new AbortController();
    const drafts = [];
    chat.api.script.push(
      { text: 'All is paid.', calls: [activate('transfer'), ['pay']] },
      { text: 'One moment', breaks: 'hang' },
    );
    const { replies } = streamTurn(bank, {
      session: chat.session,
      model: chat.model,
      message: 'Pay',
      abortSignal: controller.signal,
      onDraft: (text) => drafts.push(text),
    });
    const senders = [];
    for await (const { from } of replies) {
      senders.push(from);
      await expect.poll(() => drafts).toContain('One moment');
      controller.abort();
    }
    expect(senders).toEqual(['skill', 'fallback']);
    expect(drafts).toEqual(['All', 'All is', 'All is paid.', '', 'One', 'One moment', '']);
  });
});

describe('journals', () => {
  it('replay a conversation exactly, without the model or the tools', async () => {
    const log: string[] = [];
    const play = async (journal, script) => {
      const { chat, tools } = await openBank('generate', { journal: (_, run) => journal(run) });
      const turns = [];
      for (const [at, input] of [{ message: 'Pay' }, ACCEPT, { message: 'Yes' }, { message: 'Bye' }].entries()) {
        turns.push(await chat.turn({ ...input, journal }, ...(script[at] ?? [])));
      }
      return { turns, snapshot: chat.session.snapshot(), work: chat.api.requests.length + tools.pay.mock.calls.length };
    };
    const record = async (run) => {
      const result = await run();
      log.push(JSON.stringify(result));
      return result;
    };
    const script = [[calls(activate('transfer', TO_BO))], [], [calls(['confirm', { yes: true }])], [{ status: 500 }]];
    const first = await play(record, script);
    expect(first.work).toBe(4);
    expect(await play(async () => JSON.parse(log.shift()), [])).toEqual({ ...first, work: 0 });
  });

  it('may throw, as a durable engine does to suspend', async () => {
    const { chat } = await openBank('generate');
    const journal = () => Promise.reject(new Error('suspended'));
    const options = { session: chat.session, model: chat.model, message: 'Hi', journal };
    await expect(generateTurn(bank, options)).rejects.toThrow('suspended');
    expect((await chat.turn('Hi', { text: 'Hello.' })).texts).toEqual(['Hello.']);
  });
});
