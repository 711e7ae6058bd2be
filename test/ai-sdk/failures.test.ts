import { describe, expect, it } from 'vitest';
import { ACCEPT, openBank, TO_BO } from './bank.js';
import { MODES } from './chat.js';
import { activate, calls, type Line, set } from './server.js';

describe.each(MODES)('a turn that fails, by %s', (mode) => {
  it.each<[string, Line, object]>([
    ['an error', { status: 503 }, { kind: 'provider', status: 503, message: 'The provider says no.' }],
    ['a dropped connection', { text: 'You may', breaks: 'drop' }, { kind: 'provider' }],
    ['a body that stops short', { text: 'You may', calls: [set({ amount: 5 })], breaks: 'end' }, { kind: 'provider' }],
    ['a provider that hangs', { text: 'You may', breaks: 'hang' }, { kind: 'provider' }],
    ['the limit on tokens', { text: 'You may', finish: 'length' }, { kind: 'provider' }],
    ['an empty reply', { text: ' \n' }, { kind: 'empty' }],
  ])('on %s says the fallback line, and the conversation goes on', async (_, line, failure) => {
    const { chat } = await openBank(mode);
    await chat.turn('Pay Bo', calls(activate('transfer', { payee: 'Bo' })));
    const settings = { maxRetries: 0, ...(line.breaks === 'hang' && { timeout: 2000 }) };
    const turn = await chat.turn({ message: 'Five', settings, fallback: 'Oops.' }, line);
    expect(turn.failure).toMatchObject(failure);
    expect(turn.replies).toEqual([{ from: 'fallback', text: 'Oops.', buttons: [] }]);
    expect((await chat.turn('Five', calls(set({ amount: 5 })))).texts).toEqual(['Do you accept the terms?']);
  });

  it('keeps what its tools did before', async () => {
    const { chat } = await openBank(mode);
    await chat.turn('Statement', calls(activate('balance')), calls(['send_statement']), { status: 500 });
    await chat.turn('Hello?', { text: 'It is sent.' });
    expect(JSON.stringify(chat.api.requests.at(-1).messages)).toContain('\\"sent\\":true');
  });

  it('stops a model that loops', async () => {
    const { chat } = await openBank(mode);
    const fallback = ({ kind }) => `Failed: ${kind}`;
    const turn = await chat.turn({ message: 'Hi', fallback }, ...Array(10).fill(calls(['advance'])));
    expect(turn).toMatchObject({ texts: ['Failed: loop'], failure: { kind: 'loop' }, usage: { modelCalls: 10 } });
    expect((await chat.turn('Hi', { text: 'Hello.' })).failure).toBeUndefined();
  });

  it('is aborted while the model writes', async () => {
    const { chat } = await openBank(mode);
    const controller = new AbortController();
    const line = { text: 'So', breaks: 'hang', onRequest: () => controller.abort() } as const;
    expect((await chat.turn({ message: 'Hi', abortSignal: controller.signal }, line)).failure?.kind).toBe('aborted');
    expect((await chat.turn('Hi', { text: 'Hello.' })).texts).toEqual(['Hello.']);
  });

  it('is aborted while a tool runs: that one finishes, and no other starts', async () => {
    const { chat, tools } = await openBank(mode);
    const controller = new AbortController();
    tools.get_balance.mockImplementation(() => controller.abort());
    const script = [calls(activate('balance')), calls(['get_balance'], ['send_statement'])];
    const turn = await chat.turn({ message: 'Hi', abortSignal: controller.signal }, ...script);
    expect([turn.failure?.kind, chat.codes()]).toEqual(['aborted', ['ok', 'ok', 'aborted']]);
    expect(tools.send_statement).not.toHaveBeenCalled();
    await chat.turn('Hi', { text: 'Hello.' });
  });

  it('still gives the responses, and their buttons work', async () => {
    const { chat } = await openBank(mode);
    const turn = await chat.turn('Pay Bo 5', calls(activate('transfer', TO_BO), ['pay']), { status: 500 });
    expect(turn.replies.map(({ from }) => from)).toEqual(['skill', 'fallback']);
    expect((await chat.turn(ACCEPT)).texts).toEqual(['Send 5 to Bo?']);
  });

  it("reports the app's refused command, and a conversation that has ended", async () => {
    const { chat } = await openBank(mode);
    expect((await chat.turn({ command: { type: 'retry' } })).failure).toMatchObject({ code: 'not_available' });
    await chat.turn({ command: { type: 'activate', skill: 'staff' } });
    expect(await chat.turn('Hi')).toMatchObject({
      failure: { kind: 'ended' },
      texts: ['This conversation has ended.'],
    });
  });
});
