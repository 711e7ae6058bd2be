// Keeps nothing between calls, so run as many of these as you like behind one address.
import { createServer } from 'node:http2';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createEndpointHandler } from '@restatedev/restate-sdk';
import { generateTurn } from './generated/ai-sdk.js';
import { conversations } from './generated/restate.js';

const { PORT = '9080', MODEL_URL, MODEL = '', MODEL_KEY = '' } = process.env;
const model = MODEL_URL && createOpenAICompatible({ name: 'model', baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);

const pharmacy = conversations({
  name: 'Pharmacy',
  ...(model && { agent: (input) => generateTurn({ ...input, model }) }),
});

createServer(createEndpointHandler({ services: [pharmacy] })).listen(Number(PORT), '127.0.0.1');
