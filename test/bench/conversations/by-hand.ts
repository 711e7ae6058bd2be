import { createActor, waitFor } from 'xstate';
import { claimMachine } from './by-hand.machine.js';
import { ANSWERS, tools, transcript } from './flow.js';

const machine = claimMachine(tools);

async function turn(saved?: string, values?: object): Promise<string> {
  const actor = createActor(machine, saved ? { snapshot: JSON.parse(saved) } : {});
  actor.on('said', ({ response }) => transcript.said.push(response));
  actor.start();
  if (values) actor.send({ type: 'answer', values });
  await waitFor(actor, (snapshot) => snapshot.hasTag('asking') || snapshot.status === 'done');
  const next = JSON.stringify(actor.getPersistedSnapshot());
  actor.stop();
  return next;
}

export async function byHand(): Promise<void> {
  let saved = await turn();
  for (const values of ANSWERS) saved = await turn(saved, values);
}
