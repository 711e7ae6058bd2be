import { useActorRef } from '@xstate/react';
import { createActor, waitFor } from 'xstate';
import { connect, createSession, machines, restoreSession, type ToolContext, type Tools } from './generated/index.js';

const charge = (
  args: { amount: number; how: { method: 'card' | 'cash'; now: boolean } },
  { memory }: ToolContext<'pay'>,
) => {
  memory.set('receipt', `R${args.amount}`);
  memory.set('project.member', memory.get('pay.receipt'));
  // @ts-expect-error: no such entry
  memory.set('reciept', 'R1');
  // @ts-expect-error: not a number
  memory.set('amount', '1');
};

export async function withMachine(): Promise<number | null> {
  const actor = createActor(machines.pay.main, { input: { memory: { project: { member: 'm1' } } } });
  useActorRef(machines.pay.main).send({ type: 'advance' });
  // @ts-expect-error: no such entry
  createActor(machines.pay.main, { input: { memory: { project: { membr: 'm1' } } } });

  actor.on('said', ({ response, text }) => (text ?? response).trim());
  actor.on('refused', ({ code }) => code === 'too_late');
  connect(actor, { charge });
  connect(actor, { charge: (_, { memory }: ToolContext) => memory.set('member', 'm2') });
  connect(actor, { charge: (_, { memory }: ToolContext<'pay' | 'tips'>) => memory.get('member') });
  connect(actor, { charge: ({ how }) => how.method.toUpperCase(), find_tip: () => {} });
  // @ts-expect-error: a tool is missing
  connect(actor, {});
  // @ts-expect-error: the step passes a number
  connect(actor, { charge: (_: { amount: string }) => {} });
  // @ts-expect-error: the step passes no such argument
  connect(actor, { charge: (_: { currency: string }) => {} });

  actor.send({ type: 'set', values: { method: 'card', 'pay.amount': 4, member: null } });
  // @ts-expect-error: not in the enum
  actor.send({ type: 'set', values: { method: 'cheque' } });
  // @ts-expect-error: no such entry
  actor.send({ type: 'set', values: { amont: 4 } });
  // @ts-expect-error: no such event
  actor.send({ type: 'skip' });

  const snapshot = await waitFor(actor, ({ context }) => context.waiting === 'collect');
  snapshot.matches('ask_method');
  // @ts-expect-error: no such step
  snapshot.matches('ask_methd');
  // @ts-expect-error: no such outcome
  if (snapshot.output?.outcome === 'done') return null;
  return snapshot.context.memory.pay.amount;
}

export async function withSession(): Promise<'card' | 'cash' | null> {
  const tools: Tools = {
    charge,
    find_tip: (_, { memory }) => {
      // @ts-expect-error: another skill's private entry
      memory.get('pay.receipt');
      // @ts-expect-error: another skill's entry
      memory.set('pay.amount', memory.get('pay.amount'));
    },
    'pay.charge': ({ amount }) => amount.toFixed(2),
    'tips.added': () => {},
  };
  // @ts-expect-error: a tool is missing
  createSession({ tools: { charge } });
  // @ts-expect-error: the step passes a number
  createSession({ tools: { ...tools, 'pay.charge': (_: { amount: string }) => {} } });
  // @ts-expect-error: another skill's context
  createSession({ tools: { ...tools, find_tip: (_, { memory }: ToolContext<'pay'>) => memory.get('receipt') } });
  // @ts-expect-error: not text
  createSession({ tools, memory: { project: { member: 1 } } });

  const session = restoreSession(createSession({ tools, id: 'c1' }).snapshot(), { tools });
  await session.send({ type: 'activate', skill: 'pay', values: { amount: 4 } });
  await session.send(
    { type: 'call', tool: 'charge', args: { amount: 1, how: { method: 'cash', now: true } } },
    { by: 'app' },
  );
  // @ts-expect-error: no such skill
  await session.send({ type: 'activate', skill: 'pai' });
  // @ts-expect-error: another skill's entry
  await session.send({ type: 'activate', skill: 'tips', values: { amount: 4 } });
  // @ts-expect-error: no such block
  await session.send({ type: 'enter', block: 'side' });
  // @ts-expect-error: not a number
  await session.send({ type: 'set', values: { 'pay.amount': true } });
  // @ts-expect-error: an argument is missing
  await session.send({ type: 'call', tool: 'charge', args: { amount: 1 } });

  const result = await session.message('Hello');
  for (const event of result.ok ? result.events : []) {
    if (event.type === 'said' && event.buttons[0]?.values)
      await session.send({ type: 'set', values: event.buttons[0].values });
    // @ts-expect-error: no such tool
    if (event.type === 'tool_called' && event.tool === 'refund') break;
  }
  // @ts-expect-error: memory is read-only
  session.memory.pay.amount = 1;
  return session.memory.pay.method;
}
