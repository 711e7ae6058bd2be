// `server.test.ts` runs this.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventually, startCluster } from './cluster.js';
import { SCRIPT, startOutside } from './outside.js';

describe('the example on a Restate server', () => {
  let outside: Awaited<ReturnType<typeof startOutside>>;
  let cluster: Awaited<ReturnType<typeof startCluster>>;

  beforeAll(async () => {
    outside = await startOutside();
    cluster = await startCluster({ LEDGER_URL: outside.url, MODEL_URL: outside.url, MODEL: 'scripted' });
    await cluster.ready();
  });
  afterAll(async () => {
    await cluster?.stop();
    outside?.stop();
  });

  /** As a client does: the same request, with the same key, until it is answered. */
  const submit = (medicine: string, turn: number) =>
    eventually(async () => {
      const response = await cluster.call(
        medicine,
        'turn',
        { message: `${SCRIPT[turn].says}: ${medicine}` },
        `t${turn}`,
      );
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    });

  it('finishes 200 conversations through duplicates, a killed server and a killed service', async () => {
    const medicines = Array.from({ length: 200 }, (_, index) => `medicine-${index}`);
    const attempts = (book: string) => outside.attempts.filter((attempt) => attempt.book === book);
    const latch = () => {
      let open = () => {};
      const opened = new Promise<void>((resolve) => {
        open = resolve;
      });
      return { open, opened };
    };
    const [halfway, restarted, killed] = [latch(), latch(), latch()];
    outside.hold = killed.opened;

    let acknowledged = 0;
    const converse = async (medicine: string) => {
      const turns = [];
      for (const turn of SCRIPT.keys()) {
        // With the last turn after the restart, all that it repeats is due to the killed service.
        if (turn === 2) await restarted.opened;
        const [first, duplicate] = await Promise.all([submit(medicine, turn), submit(medicine, turn)]);
        expect(duplicate).toEqual(first);
        turns.push(first);
        if (++acknowledged === 200) halfway.open();
      }
      return turns;
    };
    const crash = async () => {
      await halfway.opened;
      await cluster.server.kill();
      expect(acknowledged).toBeLessThan(400);
      cluster.server.start();
      await eventually(() => expect(acknowledged).toBe(400));
      restarted.open();

      await eventually(() => expect(attempts('orders')).toHaveLength(200));
      await cluster.services[0].kill();
      killed.open();
      cluster.services[0].start();
    };
    const [conversations] = await Promise.all([Promise.all(medicines.map(converse)), crash()]);

    const orders = [...outside.records.values()].filter(({ book }) => book === 'orders');
    expect(orders.map(({ medicine }) => medicine).sort()).toEqual(medicines.toSorted());
    for (const [index, medicine] of medicines.entries()) {
      const { number } = orders.find((order) => order.medicine === medicine);
      expect(conversations[index].map(({ replies }) => replies.map(({ text }) => text))).toEqual([
        ['Which medicine do you need?'],
        [`Shall I order ${medicine} for you?`],
        [`Your ${medicine} is on its way, as order ${number}.`],
      ]);
      // One model call in the last turn, which saw each acknowledged message once.
      expect(outside.prompts.filter((said) => said.at(-1) === `Yes please: ${medicine}`)).toEqual([
        SCRIPT.map(({ says }) => `${says}: ${medicine}`),
      ]);
      expect((await (await cluster.call(medicine, 'view')).json()).waiting).toBe('idle');
    }
    // The tool that was cut off ran again, with its key. The one before it in the same turn did not.
    expect(attempts('orders').length).toBeGreaterThan(200);
    expect(attempts('reservations')).toHaveLength(200);
    expect(Math.min(...cluster.served)).toBeGreaterThan(100);
    expect(await submit(medicines[0], 0)).toEqual(conversations[0][0]);
  }, 200_000);

  const send = async (key: string, command: object) => (await cluster.call(key, 'send', { command, by: 'app' })).json();

  async function store(key: string, snapshot: unknown): Promise<void> {
    const new_state = { snapshot: [...Buffer.from(JSON.stringify(snapshot))] };
    expect((await cluster.admin('/services/Pharmacy/state', { object_key: key, new_state })).ok).toBe(true);
    await eventually(async () => expect((await cluster.call(key, 'view')).ok).toBe(false));
  }

  async function started(key: string) {
    await cluster.call(key, 'start');
    await send(key, { type: 'activate', skill: 'refill', values: { medicine: 'insulin' } });
    const query = `select value_utf8 from state where service_key = '${key}' and key = 'snapshot'`;
    return JSON.parse((await (await cluster.admin('/query', { query })).json()).rows[0].value_utf8);
  }

  it('fails at once on a conflict, and goes on after `recover`', async () => {
    const snapshot = await started('conflict');
    expect(snapshot.id).toBe('conflict');
    snapshot.active.runs[0].frames[0].steps[0][1] = 'as it once was';
    await store('conflict', snapshot);

    const response = await cluster.call('conflict', 'message', { text: 'Yes' });
    expect([response.status, (await response.json()).message]).toEqual([409, expect.stringContaining('ask_medicine')]);
    expect((await cluster.call('conflict', 'recover', { remedy: 'restart' })).status).toBe(200);
    const { events, replies } = await (await cluster.call('conflict', 'turn', {})).json();
    expect(events).toContainEqual(expect.objectContaining({ type: 'skill_cancelled', skill: 'refill' }));
    expect(replies.map(({ text }) => text)).toEqual(['Which medicine do you need?']);
  });

  it('fails at once on a snapshot that it cannot read, and can forget it', async () => {
    await store('future', { ...(await started('future')), version: 99 });
    expect((await cluster.call('future', 'start')).status).toBe(422);
    expect((await cluster.call('future', 'forget')).status).toBe(200);
    expect((await cluster.call('future', 'view')).status).toBe(404);
  });

  it.each([
    ['start', { memory: { refill: { agreed: 'perhaps' } } }, 400],
    ['start', [1], 400],
    ['turn', { message: 7 }, 400],
    ['turn', { message: 'Hello', button: 'yes' }, 400],
    ['turn', { mesage: 'Hello' }, 400],
    ['recover', {}, 400],
    ['message', { text: 'Hello' }, 404],
  ])('answers %s %j with %i', async (handler, body, status) => {
    expect((await cluster.call('mistaken', handler, body)).status).toBe(status);
  });

  it('returns a refusal as the session does', async () => {
    await started('early');
    const command = { type: 'call', tool: 'place_order', args: { medicine: 'insulin' } };
    expect(await (await cluster.call('early', 'send', { command })).json()).toMatchObject({ code: 'out_of_order' });
    expect(await (await cluster.call('early', 'send')).json()).toMatchObject({ code: 'invalid_command' });
  });
});
