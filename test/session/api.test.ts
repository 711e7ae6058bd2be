import { afterEach, describe, expect, it, vi } from 'vitest';
import { create, reopen } from '../../templates/runtime/session/index.js';
import { loaded, skill } from '../support/project.js';

const project = await loaded({
  'agent.yml': 'tool_timeout: 2',
  'memory.yml': 'phone: { type: text, pii: true }\nstop: { type: bool, mutable: true }',
  'responses.yml': `responses:
  utter_phone: ['We will call {phone}.']
  utter_speed:
    - text: How fast?
      metadata: { rephrase: true }
      buttons: [{ title: 'Fast to {phone}', payload: 'set:session.pay.fast=true' }, { title: Help, payload: help }]`,
  'skills/pay/memory.yml': `schema:
  public:
    fast: { type: bool, description: Express? }
    data: { type: json, llm_settable: true }
    hiv: { type: bool, pii: true, initial_value: true }`,
  'skills/pay/skill.md': skill('import_tools: [look]', {
    main: ['id: charge, execute_tool: charge', 'id: ask, collect: fast, utterance: utter_speed'],
    ring: [
      'id: ring, execute_tool: look, parameters: { to: session.project.phone, hiv: session.pay.hiv }',
      'id: say, action: utter_phone',
    ],
    poll: ['id: poll, execute_tool: look, next: [{ if: session.project.stop, then: END }, { else: poll }]'],
  }),
  'skills/chat/skill.md': skill('import_tools: [look]', {}, 'Chat.'),
});

async function started(tools = {}, options = {}) {
  const session = create(project, {}, { tools: { charge() {}, look() {}, ...tools }, ...options });
  await session.start();
  return session;
}

/** With back-references, as an ORM's rows have. */
const tangled = (account) => Object.assign(account, { cards: [{ account }, { account }] });

const pay = { type: 'activate', skill: 'pay' };
const ofType = ({ events }, type) => events.filter((event) => event.type === type);

afterEach(() => vi.useRealTimers());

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

describe('a tool', () => {
  it('that outlasts tool_timeout is aborted, and what it does later is dropped', async () => {
    vi.useFakeTimers();
    let context = { signal: new AbortController().signal, memory: new Map() };
    const session = await started({
      charge: (_, given) => {
        context = given;
        return new Promise((resolve) => setTimeout(resolve, 3000));
      },
    });
    const sent = session.send(pay);
    await vi.advanceTimersByTimeAsync(2000);
    expect(ofType(await sent, 'tool_failed')).toMatchObject([{ unknown: true }]);
    expect(context.signal.aborted).toBe(true);
    context.memory.set('fast', true);
    await vi.advanceTimersByTimeAsync(2000);
    expect([session.view().waiting, session.memory.pay.fast]).toEqual(['failed', null]);
  });

  it.each([
    [() => ({ error: new Error('no') }), 'failed'],
    [() => new Error('no'), 'failed'],
    [() => Promise.reject(null), 'failed'],
    [() => ({ error: null, ok: 0, at: new Date(), big: 1n }), 'collect'],
    [() => false, 'collect'],
    [() => new Response('', { status: 403 }), 'failed'],
    [() => new Response(''), 'collect'],
    [() => tangled({}), 'collect'],
    [() => tangled({ error: 'no' }), 'failed'],
  ])('is judged by what it returns (%#)', async (charge, waiting) => {
    const session = await started({ charge });
    const result = await session.send(pay);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(session.view().waiting).toBe(waiting);
  });

  it('keeps its key after an unknown outcome and from an earlier snapshot, and gets a new one after returning', async () => {
    const keys = [];
    const look = ({ lost }, { key }) => {
      keys.push(key);
      if (lost && keys.length === 1) throw new Error('lost');
    };
    const session = await started({ look });
    const call = (on, args) => on.send({ type: 'call', tool: 'look', args });
    await session.send({ type: 'activate', skill: 'chat' });
    const earlier = session.snapshot();
    for (const args of [{ lost: true, n: 1 }, { n: 2 }, { n: 1, lost: true }, { lost: true, n: 1 }])
      await call(session, args);
    await call(reopen(project, {}, earlier, { tools: { look, charge() {} } }), { lost: true, n: 1 });
    await call(reopen(project, {}, { ...earlier, id: 'other' }, { tools: { look, charge() {} } }), {
      lost: true,
      n: 1,
    });
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 0, 3, 0, 5]);
  });

  it('shares no key with the tool of that name in another skill', async () => {
    const keys = [];
    const look = (_, { key }) => {
      if (keys.push(key) === 1) throw new Error('lost');
    };
    const session = await started({ look });
    for (const skill of ['chat', 'pay', 'chat']) {
      await session.send({ type: 'activate', skill });
      await session.send({ type: 'call', tool: 'look' }, { by: 'app' });
    }
    expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 0]);
  });

  it('shows only what its result lets JSON show', async () => {
    const user = new (class {
      password = 'secret';
      toJSON = () => ({ name: 'Ada' });
    })();
    const [{ result }] = ofType(await (await started({ charge: () => user })).send(pay), 'tool_succeeded');
    expect(result).toEqual({ name: 'Ada' });
  });

  it('is not run when the journal has its outcome', async () => {
    const charge = vi.fn();
    const session = await started({ charge }, { journal: async () => ({ writes: { 'pay.data': 5 } }) });
    await session.send(pay);
    expect([charge.mock.calls.length, session.memory.pay.data]).toEqual([0, 5]);
  });
});

describe('responses and the view', () => {
  const memory = { project: { phone: '555-0100' } };

  it('leave pii only in the text for the user', async () => {
    const look = vi.fn((args) => ({ [args.to]: `rang ${args.to}` }));
    const result = await (await started({ look }, { memory })).send({ ...pay, block: 'ring' });
    expect(look.mock.calls[0][0]).toEqual({ to: '555-0100', hiv: true });
    expect(ofType(result, 'tool_called')[0].args).toEqual({ to: '[set]', hiv: '[set]' });
    expect(ofType(result, 'tool_succeeded')[0].result).toEqual({ '[set]': 'rang [set]' });
    expect(ofType(result, 'said')).toMatchObject([{ text: 'We will call 555-0100.', masked: 'We will call [set].' }]);
  });

  it.each([
    ['1 Elm St\n"Flat 2"', { error: { to: '1 Elm St\n"Flat 2"' } }, '{"to":"[set]"}'],
    ['2500', { error: '2500 and x2500, not 12500' }, '[set] and x[set], not 12500'],
    ['Ada@Example.com', { error: 'ada@example.com?Ada%40Example.com' }, '[set]?[set]'],
    ['山田太郎', { error: '山田太郎様' }, '[set]様'],
    ['5550100', { error: '+15550100' }, '+1[set]'],
  ])('mask %j in an error, and nothing else', async (phone, result, error) => {
    const session = await started({ charge: () => result }, { memory: { project: { phone } } });
    expect(ofType(await session.send(pay), 'tool_failed')).toMatchObject([{ error }]);
  });

  it('mask a value that a tool wrote before it threw', async () => {
    const charge = (_, { memory }) => {
      memory.set('phone', '555-0199');
      throw new Error('555-0199 is busy');
    };
    expect(ofType(await (await started({ charge })).send(pay), 'tool_failed')).toMatchObject([
      { error: '[set] is busy' },
    ]);
  });

  it('do not take the mask back as a value', async () => {
    const session = await started({}, { memory });
    expect(await session.send({ ...pay, values: { data: { to: '[set]' } } })).toMatchObject({ code: 'invalid_value' });
    await session.send({ type: 'activate', skill: 'chat' });
    expect(await session.send({ type: 'call', tool: 'look', args: { to: '[set]' } })).toMatchObject({
      code: 'invalid_value',
    });
  });

  it('give buttons that the app can send back', async () => {
    const session = await started({}, { memory });
    const [{ buttons, metadata }] = ofType(await session.send(pay), 'said');
    expect(metadata).toEqual({ rephrase: true });
    expect(buttons).toEqual([
      { title: 'Fast to [set]', payload: 'set:session.pay.fast=true', values: { 'pay.fast': true } },
      { title: 'Help', payload: 'help' },
    ]);
    await session.send({ type: 'set', values: buttons[0].values }, { by: 'app' });
    expect(session.view().waiting).toBe('idle');
  });

  it('offer only what would be accepted', async () => {
    const session = await started();
    expect(session.view()).toMatchObject({
      commands: ['activate'],
      skills: [{ name: 'chat' }, { name: 'pay', blocks: ['main', 'ring', 'poll'] }],
    });
    await session.send(pay);
    expect(session.view().writable.map(({ name }) => name)).toEqual(['data']);
    await session.message('Fast, please');
    expect(session.view().writable[0]).toEqual({
      name: 'fast',
      description: 'Express?',
      schema: { type: 'boolean' },
      value: null,
    });
    expect(session.view().commands).toEqual(['activate', 'set', 'cancel']);
  });
});
