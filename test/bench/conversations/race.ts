import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { median } from '../harness.js';
import { SAID, TOOLS, transcript } from './flow.js';

const ROUNDS = 21;
const WARM_UP_CPU_MS = 3000;
const ROUND_MS = 150;

/** CPU microseconds for one conversation, over a batch that takes about as long for a slow contender as a fast one. */
async function batch(converse: () => Promise<unknown>): Promise<number> {
  transcript.tools.length = transcript.said.length = 0;
  const [cpu, until] = [process.cpuUsage(), performance.now() + ROUND_MS];
  let count = 0;
  for (; performance.now() < until; count++) await converse();
  const { user, system } = process.cpuUsage(cpu);
  const repeated = (names: readonly string[]): string => Array(count).fill(names).join();
  assert.equal(transcript.tools.join(), repeated(TOOLS));
  assert.equal(transcript.said.join(), repeated(SAID));
  return (user + system) / count;
}

async function serve(converse: () => Promise<unknown>): Promise<void> {
  while (process.cpuUsage().user < WARM_UP_CPU_MS * 1000) await batch(converse);
  process.on('message', async () => process.send(await batch(converse)));
  process.send(0);
}

/**
 * Prints the median of each contender, from batches run in turn. Each has a process of its own, as it would in an app,
 * so that none pays for another's garbage or for what the optimiser has learnt from it.
 */
export async function race(...contenders: (() => Promise<unknown>)[]): Promise<void> {
  if (process.send) return serve(contenders[Number(process.argv[2])]);

  const runners = contenders.map((_, index) => fork(process.argv[1], [String(index)]));
  for (const runner of runners) runner.on('exit', (status) => status && process.exit(status));
  await Promise.all(runners.map((runner) => once(runner, 'message')));
  const times = runners.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, runner] of runners.entries()) {
      runner.send('go');
      times[index].push(...(await once(runner, 'message')).slice(0, 1));
    }
  }
  for (const runner of runners) runner.disconnect();
  console.log(JSON.stringify(times.map(median)));
}
