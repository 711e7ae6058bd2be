import { describe, expect, it, vi } from 'vitest';
import { create } from '../../templates/runtime/session/index.js';
import { loaded, skill } from '../support/project.js';
import { ofType, pay, project, started } from './payments.js';

describe('createSession', () => {
  it('names every tool that is missing', () => {
    expect(() => create(project, {}, { tools: { 'pay.look'() {} } })).toThrow(/look, charge|charge, look/);
  });

  it.each([{ project: { phon: '1' } }, { project: { phone: 1 } }, { nowhere: { a: 1 } }])(
    'rejects the memory %j',
    async (memory) => {
      await expect(started({}, { memory })).rejects.toThrow(TypeError);
    },
  );

  it('takes nothing before start, and starts once', async () => {
    const session = create(project, {}, { tools: { charge() {}, look() {} } });
    expect(await session.send(pay)).toMatchObject({ code: 'not_available' });
    expect(await session.start()).toEqual({ ok: true, events: [{ type: 'session_started' }] });
    expect(await session.start()).toMatchObject({ code: 'not_available' });
  });

  it('takes the methods of a class as tools, and no key that names no skill', async () => {
    const bank = new (class {
      charged = 0;
      charge() {
        this.charged++;
      }
      look() {}
    })();
    const session = create(project, {}, { tools: bank });
    await session.start();
    await session.send(pay);
    expect(bank.charged).toBe(1);
    await expect(started({ 'pai.charge'() {} })).rejects.toThrow('pai.charge');
  });

  it('lets a qualified key override or add a tool for one skill', async () => {
    const session = await started({
      look: () => 'shared',
      'chat.look': () => 'own',
      'chat.extra': () => 'added',
      stray() {},
    });
    const result = async (tool) =>
      ofType(await session.send({ type: 'call', tool }, { by: 'app' }), 'tool_succeeded')[0].result;
    await session.send({ type: 'activate', skill: 'chat' });
    expect(session.view().tools.map(({ name }) => name)).toEqual(['look', 'extra']);
    expect([await result('look'), await result('extra')]).toEqual(['own', 'added']);
    await session.send(pay);
    expect(await result('look')).toBe('shared');
  });
});

describe('send', () => {
  const cyclic = {};
  cyclic.self = cyclic;

  it.each(
    [
      ...[
        undefined,
        null,
        'advance',
        [],
        {},
        { type: 'constructor' },
        { type: 'message' },
        { type: 'outcome' },
        { type: 'proceed' },
      ],
      ...[
        { type: 'set' },
        { type: 'set', values: [] },
        { type: 'confirm', yes: 'yes' },
        { type: 'advance', by: 'app' },
      ],
      ...[
        { type: 'activate', skill: 1 },
        { type: 'cancel', skil: 'pay' },
        { type: 'call', tool: 'look', args: 'x' },
      ],
    ].map((command) => [command]),
  )('refuses %j as malformed', async (command) => {
    const session = await started();
    expect(await session.send(command)).toEqual({
      ok: false,
      code: 'invalid_command',
      message: expect.stringContaining('type'),
    });
  });

  it.each([[Number.NaN], [() => {}], [new Date()], [1n], [cyclic], [[undefined]]])(
    'refuses a value that is not JSON (%#)',
    async (data) => {
      const session = await started();
      await session.send(pay);
      expect(await session.send({ type: 'set', values: { data } })).toMatchObject({ code: 'invalid_value' });
    },
  );

  it('queues commands, as they were when sent, and shows only finished ones', async () => {
    let finish = () => {};
    const session = await started({
      charge: () =>
        new Promise((resolve) => {
          finish = resolve;
        }),
    });
    const before = session.snapshot();
    const values = { data: [1] };
    const results = [session.send(pay), session.send({ type: 'set', values }), session.send({ type: 'cancel' })];
    values.data.push(2);
    await new Promise(setImmediate);
    expect(session.snapshot()).toEqual(before);
    finish();
    expect((await Promise.all(results)).map(({ ok }) => ok)).toEqual([true, true, true]);
    expect(session.memory.pay.data).toEqual([1]);
  });

  it('does not take a message from while a tool ran as the answer to a later question', async () => {
    const session = await started({ charge: () => void session.message('Hello?') });
    await session.send(pay);
    expect(await session.send({ type: 'set', values: { fast: true } })).toMatchObject({ code: 'not_asked' });
  });

  it('shares no state with the app, a tool or another session', async () => {
    const [session, other] = [await started({ look: (_, { memory }) => memory.get('data').push(3) }), await started()];
    const { events } = await session.send({ ...pay, values: { data: [1] } });
    events.find(({ type }) => type === 'memory_set').value.push(2);
    session.snapshot().memory.pay.data.push(2);
    session
      .view()
      .writable.find(({ name }) => name === 'data')
      .value.push(2);
    await session.send({ type: 'call', tool: 'look' }, { by: 'app' });
    expect(() => session.memory.pay.data.push(2)).toThrow(TypeError);
    expect(() => {
      session.memory.pay = {};
    }).toThrow(TypeError);
    expect(session.memory.pay.data).toEqual([1]);
    expect(structuredClone(other.memory)).toEqual({
      project: { phone: null, stop: null },
      chat: {},
      pay: { fast: null, data: null, hiv: true },
    });
  });

  it('fails a block after 100 tool runs', async () => {
    const look = vi.fn();
    const result = await (await started({ look })).send({ ...pay, block: 'poll' });
    expect(look).toHaveBeenCalledTimes(100);
    expect(result.events.slice(-2).map(({ type }) => type)).toEqual(['block_failed', 'skill_failed']);
  });

  it('reports the audit trail in order', async () => {
    const session = await started({
      charge: (_, { memory, say }) => {
        say('Charged.');
        memory.set('data', 1);
      },
    });
    const types = async (command) => (await session.send(command)).events.map(({ type }) => type).join(' ');
    expect(await types(pay)).toBe(
      'skill_started block_started step_entered tool_called memory_set tool_succeeded said step_entered said',
    );
    expect(await types({ type: 'activate', skill: 'chat' })).toBe('block_paused skill_paused skill_started');
    expect(await types({ type: 'complete' })).toBe('skill_completed');
    expect(await types(pay)).toBe('skill_resumed block_resumed said');
    expect(await types({ type: 'cancel' })).toBe('block_cancelled skill_cancelled');
  });
});

it('does not let one skill answer beforehand what another waits for, where entries are inferred', async () => {
  const inferred = await loaded({
    'skills/sign/skill.md': skill('', {
      main: ['id: terms, instructions: Read them., complete_when: session.project.read'],
    }),
    'skills/chat/skill.md': skill('', {}, 'Chat.'),
  });
  const session = create(inferred, {});
  await session.start();
  expect(await session.send({ type: 'activate', skill: 'chat', values: { read: true } })).toMatchObject({
    code: 'not_asked',
  });
});
