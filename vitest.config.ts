import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/setup.ts',
    // Projects in temporary folders would otherwise fill the user's own cache folder.
    env: { SKILLC_CACHE_DIR: join(tmpdir(), 'skillc-test-cache') },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
