import assert from 'node:assert/strict';
import { join } from 'node:path';
import { type Compilation, compile } from '../../../src/index.js';
import { bin } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, type Contender, compare, node, RELAY } from '../harness.js';
import { longBlockProject, manyEntriesProject, tenStepProject } from '../skills.js';

/** What grows, its smaller size, a project of a size, and what the output has once for each. */
const KINDS: [string, number, (count: number) => Record<string, string>, RegExp][] = [
  ['skills', 100, tenStepProject, /\bstep: 'give_reference'/g],
  ['steps', 1000, longBlockProject, /\bstep: '(ask|route|run|tell)_\d/g],
  ['entries', 1000, manyEntriesProject, /description: 'The answer_\d+\.' }/g],
];

const PEAK = "process.on('exit', () => require('node:fs').writeSync(1, String(process.resourceUsage().maxRSS)));";

/**
 * Ten times the input against the smaller one. Time is that of `compile()` once warm, and memory is the peak of a build
 * above that of one skill: the fixed costs of a process would hide growth.
 */
export default async function ({ folder, report }: Bench): Promise<void> {
  writeTree(folder, { 'peak.cjs': PEAK });
  const megabytes = (name: string, files: Record<string, string>): number => {
    writeTree(join(folder, name), files);
    const printed = node([...RELAY, '-r', join(folder, 'peak.cjs'), bin, 'build', join(folder, name)]);
    return Number(printed.split('\n').at(-1)) / 1024;
  };
  const floor = megabytes('one', tenStepProject(1));

  for (const [kind, count, projectOf, mark] of KINDS) {
    const compiling = (size: number): Contender<Compilation> => {
      const sources = Object.entries(projectOf(size)).map(([path, text]) => ({ path, text }));
      return {
        run: () => compile(sources),
        check: ({ files }) => assert.equal(files.flatMap(({ text }) => text.match(mark) ?? []).length, size),
      };
    };
    const sizes = `${10 * count} ${kind} against ${count}`;
    const [subject, baseline] = [compiling(10 * count), compiling(count)];
    report(await compare({ name: `Time, ${sizes}`, subject, baseline, target: 12, runs: 5 }));

    const [large, small] = [10 * count, count].map((size) => megabytes(`${kind}-${size}`, projectOf(size)));
    report({ name: `Memory, ${sizes}`, subject: large - floor, baseline: small - floor, unit: 'MB', target: 10 });
    if (kind === 'skills')
      report({ name: 'Peak memory, 1000 skills', subject: large, baseline: 400, unit: 'MB', target: 1 });
  }
}
