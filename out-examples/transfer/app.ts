// A session driven by a script that stands in for a careless model.
import { type Command, createSession, restoreSession, type Tools } from './generated/index.js';

const tools: Tools = {
  check_code: ({ code }, { memory }) => memory.set('project.customer_id', code === '481516' ? 'c1' : null),
  screen_payee: (_, { memory }) => memory.set('cleared', true),
  send_money: ({ payee, amount }, { memory }) => {
    console.log(`bank     pays ${amount} euros to ${payee}`);
    memory.set('reference', 'T-2041');
  },
};

const session = createSession({ tools });
await session.start();
let saved = JSON.stringify(session.snapshot());

/** Each turn starts from the saved snapshot, as it would on a server. */
async function turn(text: string, ...commands: Command[]): Promise<void> {
  const session = restoreSession(JSON.parse(saved), { tools });
  console.log(`user     ${text}`);
  await session.message(text);
  for (const command of commands) {
    const result = await session.send(command);
    if (!result.ok) console.log(`refused  ${result.message}`);
    else for (const event of result.events) if (event.type === 'said') console.log(`agent    ${event.text}`);
  }
  saved = JSON.stringify(session.snapshot());
}

const values = { payee: 'Northwind Ltd', amount: 2000 };
await turn('Send 2000 euros to Northwind Ltd.', { type: 'activate', skill: 'transfer', values });
await turn(
  '481516',
  { type: 'set', values: { code: '481516' } },
  { type: 'call', tool: 'send_money', args: values }, // It tries to skip the screening,
  { type: 'enter', block: 'send' },
  { type: 'confirm', yes: true }, // and to answer for the user.
);
await turn('Yes.', { type: 'confirm', yes: true });
