import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/restate/*.suite.ts'], testTimeout: 100_000, hookTimeout: 100_000 },
});
