// One block as a plain XState actor: no session, and no model.
import { createActor, toPromise, waitFor } from 'xstate';
import { connect, machines, type Values } from './generated/index.js';

const actor = createActor(machines.refund.main);
actor.on('said', ({ response, text }) => console.log(`agent    ${text ?? response}`));
actor.on('refused', ({ message }) => console.log(`refused  ${message}`));

connect(actor, {
  find_order: (_, { memory }) => memory.set('total', 59),
  pay_back: ({ order, reason }) => console.log(`bank     refunds ${order} (${reason})`),
});
actor.start();

async function answer(values: Values<'refund'>): Promise<void> {
  await waitFor(actor, ({ context }) => context.waiting !== 'tool');
  console.log(`user     ${JSON.stringify(values)}`);
  actor.send({ type: 'set', values });
}

await answer({ order_id: 'A-1042' });
await answer({ reason: 'faulty' });
await answer({ reason: 'unwanted' }); // A correction: the block goes back and takes the other branch.
await answer({ order_id: 'A-9999' }); // Too late: a tool has used the first one.
await answer({ agreed: true });
console.log(await toPromise(actor));
