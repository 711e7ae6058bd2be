import { afterEach, describe, expect, it, vi } from 'vitest';
import { reopen } from '../../templates/runtime/session/index.js';
import { ofType, pay, project, started } from './payments.js';

/** With back-references, as an ORM's rows have. */
const tangled = (account) => Object.assign(account, { cards: [{ account }, { account }] });

afterEach(() => vi.useRealTimers());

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
