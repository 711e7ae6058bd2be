// The server asks GitHub for its latest release at each start, and no setting turns that off. So its suite runs in a
// network of its own, which has only loopback. Its processes have a namespace too, so none outlives it.
import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { describeIf, root } from '../support/shared.js';
import { hasServer } from './cluster.js';

const isolated = (...command: string[]) => [
  ...'--map-root-user --net --pid --fork --kill-child --mount-proc sh -c'.split(' '),
  'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"',
  'sh',
  ...command,
];

const available = hasServer && spawnSync('unshare', isolated('true')).status === 0;

describeIf(available, '`npm ci` in out-examples/durable, `unshare` and `ip`', 'on a Restate server', () => {
  it('passes server.suite.ts', async () => {
    const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '-c', 'test/restate/vitest.config.ts'];
    const options = { cwd: root, env: { PATH: process.env.PATH, NO_COLOR: '1' }, timeout: 380_000, killSignal: 9 };
    const { stdout } = await promisify(execFile)('unshare', isolated(...vitest), options);
    expect(stdout).toMatch(/Tests +\d+ passed \(/);
  }, 400_000);
});
