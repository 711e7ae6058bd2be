import { describe, expect, it, vi } from 'vitest';
import { createActor, initialTransition, toPromise, transition, waitFor } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { connect } from '../../templates/runtime/index.js';
import { loaded, skill } from '../support/project.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';

const { machines } = await loaded({
  'memory.yml': 'member: { type: text }',
  'skills/pay/memory.yml': `schema:
  public: { amount: { type: int }, iban: { type: text, pii: true }, agreed: { type: bool }, open: { type: bool } }`,
  'skills/pay/skill.md': skill(
    `import_tools: [run_after_setting_iban]
tool_constraints:
  charge: { requires: session.pay.open, requires_confirmation: { utter_for_confirmation: utter_sure } }`,
    {
      main: [
        'id: ask, collect: amount, utterance: utter_ask',
        'id: consent, collect: agreed, utterance: utter_consent',
        'id: charge, execute_tool: charge, parameters: { amount: session.pay.amount }',
        'id: wait, action: action_listen',
      ],
      quick: ['id: load, execute_tool: load', 'id: ask, collect: iban'],
      calls: ['id: sub, call: quick', 'id: after, action: utter_done'],
      links: ['id: away, link: quick'],
      spins: ['id: spin, noop: true, next: [{ if: session.pay.open, then: END }, { else: spin }]'],
    },
  ),
});

function start(machine, tools?, options = {}) {
  const actor = createActor(machine, options);
  const emitted = [];
  actor.on('*', (event) => emitted.push(event));
  const disconnect = tools && connect(actor, tools);
  actor.start();
  const send = (event) => {
    const from = emitted.length;
    actor.send(event);
    return emitted.slice(from).flatMap(({ code, response }) => code ?? response ?? []);
  };
  const settled = () => waitFor(actor, ({ context }) => context.waiting !== 'tool').then(({ context }) => context);
  return { actor, emitted, send, settled, disconnect, set: (values) => send({ type: 'set', values }) };
}

describe('a machine by itself', () => {
  it('holds a tool for its gate and its confirmation', async () => {
    const charge = vi.fn();
    const { actor, set, send, settled } = start(machines.pay.main, { charge });
    expect(set({ amount: 5, agreed: true })).toEqual([]);
    expect(actor.getSnapshot()).toMatchObject({ value: 'charge', context: { waiting: 'blocked' } });
    expect(send({ type: 'confirm', yes: true })).toEqual(['not_available']);
    expect(set({ open: true })).toEqual(['utter_sure']);
    send({ type: 'confirm', yes: false });
    expect(send({ type: 'retry' })).toEqual(['utter_sure']);
    expect(charge).not.toHaveBeenCalled();

    send({ type: 'confirm', yes: true });
    expect(set({ amount: 6 })).toEqual(['not_available']);
    expect((await settled()).waiting).toBe('listen');
    expect(charge.mock.calls.map(([args]) => args)).toEqual([{ amount: 5 }]);
    expect(set({ amount: 6 })).toEqual(['too_late']);
    send({ type: 'message' });
    expect(await toPromise(actor)).toEqual({ outcome: 'completed' });
  });

  it('asks for consent again after a correction', () => {
    const { actor, set } = start(machines.pay.main);
    set({ amount: 5, agreed: true, open: true });
    expect(set({ amount: 50 })).toEqual(['utter_consent']);
    expect(actor.getSnapshot().context).toMatchObject({
      trail: ['ask'],
      pending: null,
      memory: { pay: { agreed: null } },
    });
  });

  it.each([
    [{ type: 'skip' }, 'invalid_command'],

    [{ type: 'xstate.done.actor.0' }, 'invalid_command'],
    [{ type: 'set' }, 'invalid_command'],
    [{ type: 'set', values: { amount: 'lots' } }, 'invalid_value'],
    [{ type: 'set', values: { constructor: 1 } }, 'not_available'],
    [{ type: 'advance' }, 'not_available'],
    [{ type: 'outcome', key: 'forged', outcome: {} }, 'not_available'],
  ])('refuses %j and stays as it was', (event, code) => {
    const { actor, send } = start(machines.pay.main);
    const before = actor.getPersistedSnapshot();
    expect(send(event)).toEqual([code]);
    expect(actor.getPersistedSnapshot()).toEqual(before);
  });

  it('keeps its gate when the guard is replaced', () => {
    const { actor, set } = start(machines.pay.main.provide({ guards: { charge_is_allowed: () => true } }));
    set({ amount: 5, agreed: true });
    expect(actor.getSnapshot().output).toEqual({ outcome: 'failed' });
  });

  it('runs a validator before a value counts, and masks the value', async () => {
    const validator = (_, { memory }) =>
      memory.get('iban') === 'DE-good' ? {} : { error: `${memory.get('iban')} is wrong` };
    const { set, settled, emitted } = start(machines.pay.quick, { load() {}, run_after_setting_iban: validator });
    await settled();
    set({ iban: 'DE-bad' });
    expect(await settled()).toMatchObject({ waiting: 'collect', memory: { pay: { iban: null } } });
    expect(emitted.at(-1)).toEqual({ type: 'refused', code: 'invalid_value', message: '[set] is wrong' });
    set({ iban: 'DE-good' });
    expect(await settled()).toMatchObject({ outcome: 'completed', memory: { pay: { iban: 'DE-good' } } });
    expect(JSON.stringify(emitted)).not.toContain('DE-');
    expect(new Set(emitted.flatMap(({ type, key }) => (type === 'tool_called' ? key : []))).size).toBe(3);
  });

  it.each([
    ['calls', 'failed'],
    ['links', 'linked'],
    ['spins', 'failed'],
  ])('ends %s in END as %s', (block, outcome) => {
    expect(start(machines.pay[block]).actor.getSnapshot()).toMatchObject({ value: 'END', output: { outcome } });
  });

  it('keeps what it has said since the app last acted', () => {
    const { actor, set } = start(machines.pay.main);
    const said = () => actor.getSnapshot().context.said.map(({ response }) => response);
    set({ amount: 'lots' });
    expect(said()).toEqual(['utter_ask']);
    set({ amount: 5 });
    expect(said()).toEqual(['utter_consent']);
  });

  it("does not take a tool's result for an outcome", () => {
    const { actor, send } = start(machines.pay.quick);
    const { key } = actor.getSnapshot().context.pending;
    expect(send({ type: 'outcome', key, outcome: { error: 'declined' } })).toEqual(['invalid_command']);
  });

  it('shares no key between actors that are given an empty id', () => {
    const keyOf = () =>
      start(machines.pay.quick, undefined, { input: { id: '' } }).actor.getSnapshot().context.pending.key;
    expect(keyOf()).not.toBe(keyOf());
  });

  it('leaves earlier snapshots untouched', () => {
    const [first] = initialTransition(machines.pay.main, { id: 'c1' });
    const before = JSON.stringify(first);
    const [next] = transition(machines.pay.main, first, { type: 'set', values: { amount: 1, agreed: true } });
    expect(next.context.trail).toEqual(['ask', 'consent']);
    expect(JSON.stringify(first)).toBe(before);
  });

  it('can be searched with xstate/graph', () => {
    const events = ({ context }) => [
      { type: 'set', values: { amount: 1, agreed: true, open: true } },
      { type: 'confirm', yes: true },
      { type: 'outcome', key: context.pending?.key, outcome: {} },
      { type: 'message' },
    ];
    const paths = getShortestPaths(machines.pay.main, { input: { id: 'c1' }, events });
    const toEnd = paths.find(({ state }) => state.value === 'END');
    expect(toEnd.steps.map(({ event }) => event.type)).toEqual(['xstate.init', 'set', 'confirm', 'outcome', 'message']);
    expect(new Set(getShortestPaths(machines.pay.main).map(({ state }) => state.value))).toEqual(new Set(['ask']));
  });
});

describe('connect', () => {
  it('does not run a tool again for a restored machine, and a retry has the same key', async () => {
    const load = vi.fn(() => new Promise(() => {}));
    const saved = JSON.stringify(start(machines.pay.quick, { load }).actor.getPersistedSnapshot());
    const later = vi.fn();
    const { send, settled } = start(machines.pay.quick, { load: later }, { snapshot: JSON.parse(saved) });
    expect(await settled()).toMatchObject({ waiting: 'failed', unknown: true });
    expect(later).not.toHaveBeenCalled();
    send({ type: 'retry' });
    expect((await settled()).step).toBe('ask');
    expect(later.mock.calls[0][1].key).toBe(load.mock.calls[0][1].key);
  });

  it('runs a tool once when it connects late, disconnects and connects again', async () => {
    const load = vi.fn();
    const { actor, settled } = start(machines.pay.quick);
    connect(actor, { load })();
    connect(actor, { load });
    expect((await settled()).step).toBe('ask');
    expect(load).toHaveBeenCalledOnce();
  });

  it('runs nothing before the actor starts', async () => {
    const load = vi.fn();
    connect(createActor(machines.pay.quick), { load });
    await new Promise(setImmediate);
    expect(load).not.toHaveBeenCalled();
  });
});

describeShared('the fully controlled conformance skill under createActor', () => {
  it.each([
    ['damaged', { damage_processed: true }, []],
    ['stolen', {}, ['lock_card']],
    ['lost', { card_locked_this_flow: true }, []],
  ])('takes the branch for %s', async (reason, finish, locks) => {
    const project = await loaded(readSources(shared('conformance/seed-controlled')));
    const tools = Object.fromEntries(
      Object.keys(project.skills.get('card_replace').tools).map((name) => [name, () => {}]),
    );
    const { actor, set, settled, emitted } = start(project.machines.card_replace.main, tools, {
      input: { memory: {} },
    });
    for (const values of [
      { replacement_reason: reason },
      finish,
      { shipping_type: 'express' },
      { order_confirmed: true },
    ]) {
      await settled();
      set(values);
    }
    expect(await toPromise(actor)).toEqual({ outcome: 'completed' });
    expect(emitted.flatMap(({ type, tool }) => (type === 'tool_called' ? tool : []))).toEqual([
      'card_replace_eligibility',
      ...locks,
      'check_wallet_eligibility',
      'process_card_replacement',
    ]);
    expect(emitted.map(({ step }) => step)).toContain(reason === 'lost' ? 'fraud_review_path' : `${reason}_path`);
  });
});
