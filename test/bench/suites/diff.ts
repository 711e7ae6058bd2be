import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { bin } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, compare, node } from '../harness.js';
import { tenStepProject } from '../skills.js';

/** Each step can go back to the first, skip one or go on. */
function branchingProject(count: number): Record<string, string> {
  const to = (at: number): string => (at < count ? `s${at}` : 'END');
  const steps = Array.from(
    { length: count },
    (_, at) => `  - id: s${at}
    action: ${at === count / 2 ? 'utter_fraud_statement' : 'action_listen'}
    next:
      - if: session.s.way == 1
        then: s0
      - if: session.s.way == 2
        then: ${to(at + 2)}
      - else: ${to(at + 1)}
`,
  );
  return {
    'skills/s/skill.md': `---\ndescription: Branches.\n---\n:::ordered_block id=main\nsteps:\n${steps.join('')}:::\n`,
  };
}

/** `diff` after a response has changed in each skill, against `check` on both versions, which it has to do too. */
export default async function ({ folder, report }: Bench): Promise<void> {
  const cases: [string, Record<string, string>, number][] = [
    ['1 skill', tenStepProject(1), 2],
    ['1,000 skills', tenStepProject(1000), 2000],
    ['10,000 steps with 3 branches', branchingProject(10_000), 4999],
  ];
  for (const [index, [name, files, stranded]] of cases.entries()) {
    const [old, next] = ['old', 'new'].map((version) => join(folder, `${version}-${index}`));
    const edited = Object.entries(files).map(([path, text]) => [path, text.replace('utter_fraud', 'utter_other')]);
    writeTree(old, files);
    writeTree(next, Object.fromEntries(edited));

    const options = { encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
    const row = await compare({
      name: `diff, ${name}`,
      target: 1.25,
      runs: index === 0 ? 15 : 3,
      subject: {
        run: () => spawnSync(process.execPath, [bin, 'diff', old, next, '--format', 'json'], options),
        check: ({ stdout }) => assert.equal(JSON.parse(stdout).stranded.length, stranded),
      },
      baseline: {
        run: () => [old, next].map((project) => node([bin, 'check', project, '--format', 'json'])),
        check: (printed) => assert.ok(printed.every((text) => Array.isArray(JSON.parse(text)))),
      },
    });
    report(row);
  }
}
