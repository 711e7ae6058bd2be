// Runs the tests of the loop against the packages of this folder.
import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);

export default {
  resolve: { alias: ['ai', '@ai-sdk/openai-compatible'].map((find) => ({ find, replacement: resolve(find) })) },
  test: { include: ['test/ai-sdk/{turns,misbehaviour,failures}.test.ts'], testTimeout: 60_000, maxWorkers: 1 },
};
