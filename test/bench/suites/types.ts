import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, compare, node } from '../harness.js';
import { built } from '../program.js';
import { tenStepProject } from '../skills.js';

const COUNT = 100;
const compilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  module: 'nodenext',
  target: 'es2022',
  types: [],
};

/** `tsc` on all of the output, runtime included, against as many hand-written typed machines. */
export default async function ({ folder, report }: Bench): Promise<void> {
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const byHand = readFileSync(join(root, 'test/bench/conversations/by-hand.machine.ts'), 'utf8');
  const settings = { 'package.json': '{ "type": "module" }', 'tsconfig.json': JSON.stringify({ compilerOptions }) };
  built(join(folder, 'ours'), { ...tenStepProject(COUNT), ...settings });
  const machines = Array.from({ length: COUNT }, (_, index) => [`claim_${index}.ts`, byHand]);
  writeTree(join(folder, 'theirs'), { ...Object.fromEntries(machines), ...settings });

  const tsc = (project: string) => ({
    run: () => node([join(root, 'node_modules/typescript/bin/tsc'), '--listFiles', '-p', join(folder, project)]),
    check(listed: string) {
      if (!listed.includes(`claim_${COUNT - 1}`)) throw new Error('Not every machine was checked.');
    },
  });
  report(
    await compare({
      name: `tsc, ${COUNT} skills`,
      subject: tsc('ours'),
      baseline: tsc('theirs'),
      target: 1.5,
      runs: 5,
    }),
  );
}
