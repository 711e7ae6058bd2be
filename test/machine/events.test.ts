import { expect, it, vi } from 'vitest';
import { createActor, createMachine, toPromise } from 'xstate';
import { connect } from '../../templates/runtime/index.js';
import { loaded, skill } from '../support/project.js';

const { machines } = await loaded({
  'skills/claim/memory.yml': 'schema: { public: { sum: { type: int }, paid: { type: bool } } }',
  'skills/claim/skill.md': skill('', {
    main: [
      'id: ask, collect: sum',
      'id: pay, execute_tool: pay, parameters: { sum: session.claim.sum }',
      'id: tell, instructions: Say when it arrives.',
    ],
    sort: [
      'id: talk, instructions: Ask for the sum., complete_when: session.claim.sum, optional: true',
      'id: route, noop: true, next: [{ if: session.claim.sum > 1000, then: review }, { else: END }]',
      'id: review, instructions: Review it., complete_when: session.claim.paid',
    ],
  }),
});

function start(machine, sum?) {
  const actor = createActor(machine, { input: { memory: { claim: { sum } } } }).start();
  const refusal = (event) => {
    const before = actor.getSnapshot().context;
    let code = null;
    const listener = actor.on('refused', (refused) => {
      code = refused.code;
    });
    actor.send(event);
    listener.unsubscribe();
    if (code) expect(actor.getSnapshot().context).toEqual(before);
    return code;
  };
  const outcome = (outcome) => ({ type: 'outcome', key: actor.getSnapshot().context.pending.key, outcome });
  return { actor, refusal, outcome };
}

it('takes only the outcome of its own call while a tool runs, and only once', () => {
  const { actor, refusal, outcome } = start(machines.claim.main, 5);
  const paid = outcome({ writes: { paid: true } });
  expect(refusal({ type: 'set', values: { sum: 6 } })).toBe('not_available');
  expect(refusal({ type: 'retry' })).toBe('not_available');
  expect(refusal({ ...paid, key: 'another' })).toBe('not_available');
  expect(refusal(paid)).toBe(null);
  expect(refusal(paid)).toBe('not_available');
  expect(refusal({ type: 'set', values: { sum: 6 } })).toBe('too_late');
  expect(actor.getSnapshot().context).toMatchObject({ step: 'tell', memory: { claim: { sum: 5, paid: true } } });
});

it('holds an outcome to the write rules, all or nothing', () => {
  const { actor, outcome } = start(machines.claim.main, 5);
  actor.send(outcome({ writes: { paid: true, sum: 'five' } }));
  expect(actor.getSnapshot().context).toMatchObject({ waiting: 'failed', memory: { claim: { sum: 5, paid: null } } });
});

it('advances past an optional step, and fails where a branch has no answer', async () => {
  const { actor } = start(machines.claim.sort);
  actor.send({ type: 'advance' });
  expect(await toPromise(actor)).toEqual({ outcome: 'failed' });
  expect(actor.getSnapshot().value).toBe('END');
});

it('cannot be moved past a binding complete_when, also by its own events', () => {
  const { actor, refusal } = start(machines.claim.sort, 5000);
  expect(refusal({ type: 'advance' })).toBe('gate_closed');
  for (const type of ['jump', 'proceed', 'message']) actor.send({ type });
  expect(actor.getSnapshot().value).toBe('review');
});

it('runs as the child of another machine, which gets its output', async () => {
  const parent = createActor(
    createMachine({
      initial: 'claiming',
      states: {
        claiming: {
          invoke: {
            id: 'claim',
            src: machines.claim.main,
            input: { memory: { claim: { sum: 5 } } },
            onDone: { guard: ({ event }) => event.output.outcome === 'completed', target: 'settled' },
          },
        },
        settled: {},
      },
    }),
  ).start();
  const { claim } = parent.getSnapshot().children;
  const pay = vi.fn();
  connect(claim, { pay });
  await vi.waitFor(() => expect(claim.getSnapshot().value).toBe('tell'));
  claim.send({ type: 'advance' });
  expect(parent.getSnapshot().value).toBe('settled');
  expect(pay.mock.calls.map(([args]) => args)).toEqual([{ sum: 5 }]);
});
