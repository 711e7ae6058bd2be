import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** Runs a program without blocking, so that a server in this process can answer it. */
export async function runProgram(file: string, args: readonly string[], { input = '', env = {}, cwd = '.' } = {}) {
  const child = spawn(file, args, { cwd, env: { ...process.env, FORCE_COLOR: undefined, ...env }, timeout: 110_000 });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}
