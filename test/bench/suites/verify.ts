import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyze } from '../../../src/index.js';
import { bin, root } from '../../support/paths.js';
import { readSources } from '../../support/sources.js';
import { type Bench, RELAY } from '../harness.js';

const CORPUS = join(root, '..', 'shared', 'corpus');
const BUDGET = { ms: 2000, MB: 500 };
const PEAK = 'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

/**
 * A whole `skillc verify` for each skill of the corpus, with one `after` rule for each of its tools. Shows the worst skill
 * of each project against the budget.
 */
export default async function ({ folder, report }: Bench): Promise<void> {
  if (!existsSync(CORPUS)) return console.warn('Skipped without ../shared: verify');
  for (const name of readdirSync(CORPUS).filter((each) => existsSync(join(CORPUS, each, 'skills')))) {
    const copy = join(folder, name);
    cpSync(join(CORPUS, name), copy, { recursive: true });
    const { project } = await analyze(readSources(copy));
    const worst = { ms: 0, MB: 0 };

    for (const { id, tools } of project.skills.values()) {
      // The question of a confirmation is proved without a search, so each rule also names a tool.
      const rules = [...tools.values()].map((tool, at, all) => {
        const after = [tool.confirmation?.ask?.name ?? [], all.at(at - 1).name].flat();
        return { name: tool.name, skill: id, tool: tool.name, after };
      });
      if (rules.length === 0) continue;
      writeFileSync(join(copy, 'guarantees.yml'), JSON.stringify(rules));
      const start = performance.now();
      const { stdout, stderr } = spawnSync(
        process.execPath,
        [...RELAY, '--import', PEAK, bin, 'verify', copy, '--format', 'json'],
        { encoding: 'utf8' },
      );
      worst.ms = Math.max(worst.ms, performance.now() - start);
      worst.MB = Math.max(worst.MB, Number(/^peak (\d+)$/m.exec(stderr)[1]) / 1024);
      const decided = JSON.parse(stdout).filter(({ verdict }) => verdict !== 'unknown');
      assert.equal(decided.length, rules.length, `${name}/${id}`);
    }
    for (const unit of ['ms', 'MB']) {
      report({
        name: `Worst skill of ${name}`,
        subject: worst[unit],
        baseline: BUDGET[unit],
        unit,
        target: 1,
      });
    }
  }
}
