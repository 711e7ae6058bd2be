import assert from 'node:assert/strict';
import { median } from '../harness.js';
import { SAID, TOOLS, transcript } from './flow.js';

const ROUNDS = 11;
const WARM_UP_CPU_MS = 2000;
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

/** Prints the median of each contender, from batches run in turn. */
export async function race(...contenders: (() => Promise<unknown>)[]): Promise<void> {
  const times = contenders.map((): number[] => []);
  for (const converse of contenders) {
    for (const cpu = process.cpuUsage(); process.cpuUsage(cpu).user < WARM_UP_CPU_MS * 1000; ) await batch(converse);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, converse] of contenders.entries()) {
      times[index].push(await batch(converse));
    }
  }
  console.log(JSON.stringify(times.map(median)));
}
