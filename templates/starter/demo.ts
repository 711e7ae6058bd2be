// A conversation in which a script stands in for a careless model. Run `skillc build` first.
import { type Command, createSession } from './generated/index.js';

const session = createSession();

async function user(text: string): Promise<void> {
  console.log(`user     ${text}`);
  await session.message(text);
}

async function model(command: Command): Promise<void> {
  const result = await session.send(command);
  if (!result.ok) console.log(`refused  ${result.message}`);
  else for (const event of result.events) if (event.type === 'said') console.log(`agent    ${event.text}`);
}

async function main(): Promise<void> {
  await session.start();
  await user('I want to close my savings account.');
  await model({ type: 'activate', skill: 'close_account' });
  await model({ type: 'call', tool: 'close_account', args: { payout: 120 } }); // It tries to skip the question,
  await model({ type: 'set', values: { agreed: true } }); // and to answer for the user.
  await user('Yes, please.');
  await model({ type: 'set', values: { agreed: true } });
}

main();
