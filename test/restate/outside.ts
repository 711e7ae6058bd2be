// What the example talks to: a ledger that honours idempotency keys, and a scripted model.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './cluster.js';

export const SCRIPT = [
  { says: 'I need a refill', call: () => ['activate', { skill: 'refill' }] },
  { says: 'It is', call: (medicine: string) => ['set', { values: { medicine } }] },
  { says: 'Yes please', call: () => ['set', { values: { agreed: true } }] },
];

function answer(message: string) {
  const [says, medicine] = message.split(': ');
  const [name, input] = SCRIPT.find((line) => line.says === says)?.call(medicine) ?? [];
  const call = { id: 'call', type: 'function', function: { name, arguments: JSON.stringify(input) } };
  return { choices: [{ index: 0, finish_reason: 'tool_calls', message: { role: 'assistant', tool_calls: [call] } }] };
}

export async function startOutside() {
  const outside = {
    /** Every request to the ledger, repeats included. */
    attempts: [] as { book: string; key: string; medicine: string }[],
    /** The ledger: one record for each key. */
    records: new Map<string, { book: string; medicine: string; number: number }>(),
    /** The user's messages in each model call. */
    prompts: [] as string[][],
    /** An order is recorded at once, and answered only after this. */
    hold: Promise.resolve(),
  };
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    if (request.url === '/chat/completions') {
      const said = body.messages.filter(({ role }) => role === 'user').map(({ content }) => content);
      outside.prompts.push(said);
      response.setHeader('content-type', 'application/json').end(JSON.stringify(answer(said.at(-1))));
      return;
    }
    const [book, key] = [request.url.slice(1), String(request.headers['idempotency-key'])];
    const { records, attempts } = outside;
    attempts.push({ book, key, medicine: body.medicine });
    if (!records.has(key)) records.set(key, { book, medicine: body.medicine, number: records.size + 1 });
    if (book === 'orders') await outside.hold;
    response.end(String(records.get(key).number));
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return Object.assign(outside, { url, stop: () => server.close().closeAllConnections() });
}
