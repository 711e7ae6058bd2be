// A chat in the terminal, with any OpenAI-compatible API. The patient on file is Ada Example, born 1984-03-09.
//   MODEL_URL=http://localhost:11434/v1 MODEL=qwen3 npx tsx app.ts
import { createInterface } from 'node:readline';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type History, type Reply, streamTurn } from './generated/ai-sdk.js';
import { createSession } from './generated/index.js';

const { MODEL_URL: baseURL, MODEL: name, MODEL_KEY: apiKey } = process.env;
if (!baseURL || !name) throw new Error('Set MODEL_URL and MODEL, and MODEL_KEY if the API needs one.');

const model = createOpenAICompatible({ name: 'clinic', baseURL, ...(apiKey && { apiKey }) })(name);
const session = createSession();
let history: History = [];
let buttons: Reply['buttons'] = [];

async function play(input: { message: string } | { button: string } | Record<string, never>): Promise<void> {
  const { replies, turn } = streamTurn({ ...input, session, model, history });
  buttons = [];
  for await (const reply of replies) {
    buttons = [...buttons, ...reply.buttons];
    console.log(`Clinic: ${reply.text}`, ...reply.buttons.map(({ title }) => `[${title}]`));
  }
  const result = await turn;
  history = result.history;
  if (result.failure) console.error(result.failure);
}

await play({});
for await (const message of createInterface({ input: process.stdin })) {
  // A terminal has nothing to tap, so typing a button's title stands for that.
  const button = buttons.find(({ title }) => title === message);
  if (message.trim()) await play(button ? { button: button.payload } : { message });
}
