// Whole processes of the command line, against one that only parses the same project and is bundled in the same way.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleProgram } from '../../esbuild.config.mjs';
import { bin } from '../support/paths.js';
import { type Bench, type Contender, compareAll, node } from './harness.js';

export interface Case {
  readonly name: string;
  readonly project: string;
  readonly runs: number;
  readonly target?: number;
}

/** What a project holds, counted without a parser. */
function contentsOf(project: string): { skills: string[]; steps: number } {
  const skills = readdirSync(join(project, 'skills'));
  const texts = skills.map((id) => readFileSync(join(project, 'skills', id, 'skill.md'), 'utf8'));
  return { skills, steps: texts.join('').match(/^\s*- id:/gm)?.length ?? 0 };
}

/** Gives a function that reports two rows for a case: as skillc usually runs, and without its cache of bytecode. */
export async function coldRows({ folder, report }: Bench, command: 'build' | 'check') {
  await bundleProgram('test/bench/parse-only.ts', folder);
  let made = 0;
  // A new folder each time: the disk would still be busy with removing the last one.
  const fresh = (): string => join(folder, `run-${made++}`);

  return async ({ name, project, runs, target }: Case): Promise<void> => {
    const { skills, steps } = contentsOf(project);
    const skillc = (cache: () => string): Contender<string> => ({
      run() {
        const env = { SKILLC_CACHE_DIR: cache() };
        if (command === 'check') return node([bin, 'check', project, '--format', 'json'], undefined, env);
        const out = fresh();
        node([bin, 'build', project, '--out', out], undefined, env);
        return out;
      },
      check(result) {
        if (command === 'check') return assert(Array.isArray(JSON.parse(result)));
        const written = skills.flatMap((id) =>
          readdirSync(join(result, 'skills', id)).map((file) => readFileSync(join(result, 'skills', id, file), 'utf8')),
        );
        assert.equal(written.filter((text) => text.includes('defineSkill<')).length, skills.length);
        assert.equal(written.join('').match(/\bstep: '/g)?.length ?? 0, steps);
      },
    });
    const kept = fresh();
    const rows = await compareAll({
      subjects: { [name]: skillc(() => kept), '  first run of skillc': skillc(fresh) },
      baseline: {
        run: () => node([join(folder, 'parse-only.cjs'), project]),
        check: (printed) => assert.deepEqual(JSON.parse(printed), { skills: skills.length, steps }),
      },
      runs,
      target,
    });
    rows.forEach(report);
  };
}
