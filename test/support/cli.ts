import { spawnSync } from 'node:child_process';
import { bin } from './paths.js';

export { bin };

export interface Run {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function skillc(
  args: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {},
): Run {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [bin, ...args], {
    ...options,
    env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...options.env },
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
    timeout: 100_000,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}
