import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { verify } from '../../src/verify/index.js';
import { skillc } from '../support/cli.js';
import { lowered } from '../support/project.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';
import { tempFolder } from '../support/temp.js';
import { afterRules, rulesIn } from './support.js';

const folders = (name: string): string[] =>
  readdirSync(shared(name), { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

describeShared('the conformance guarantees', () => {
  const withRules = folders('conformance').filter((it) =>
    readdirSync(shared('conformance', it)).includes('guarantees.yml'),
  );
  it.each(withRules)(
    '%s: each rule gets the verdict in its name, and each counterexample replays',
    (name) => {
      const [path, out] = [shared('conformance', name), tempFolder()];
      const { status, stdout } = skillc(['verify', path, '--format', 'json', '--out', out]);
      const names = [...readFileSync(join(path, 'guarantees.yml'), 'utf8').matchAll(/^- name: (.*)$/gm)].map(
        ([, it]) => it,
      );
      expect(JSON.parse(stdout)).toEqual(names.map((it) => ({ name: it, verdict: it.split(',')[0] })));
      expect(status).toBe(1);

      const violated = names.filter((it) => it.startsWith('violated')).length;
      expect(skillc(['test', path, out])).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(`\n${violated} scenarios passed.`),
      });
    },
    60_000,
  );
});

describeShared('the corpus', () => {
  it.each(folders('corpus'))(
    '%s: every `after` rule is decided',
    async (name) => {
      const project = await lowered(readSources(shared('corpus', name)));
      const rules = await rulesIn(
        project,
        [...project.skills.keys()].flatMap((id) => afterRules(project, id)),
      );
      const verdicts = await verify(project, rules);
      expect(verdicts.filter(({ verdict }) => verdict === 'unknown').map(({ rule }) => rule.name)).toEqual([]);
      expect(verdicts).toHaveLength(rules.length);
    },
    120_000,
  );

  // As it stands it names no tool that could end its first step, so nothing behind that step can run.
  it('civico, given the tools that its text speaks of, is decided with all of its entries in play', async () => {
    const sources = readSources(shared('corpus', 'civico')).map(({ path, text }) => ({
      path,
      text: path.includes('report_problem/skill')
        ? text.replace('---\n', '---\nimport_tools: [capture_report, revise_report]\n')
        : text,
    }));
    const project = await lowered(sources);
    const file = { skill: 'report_problem', tool: 'file_complaint' };
    const rules = await rulesIn(project, [
      { ...file, after: ['find_similar_open', 'prepare_report_summary', 'utter_confirm_filing'], at_most_once: true },
      { ...file, after: ['confirm_ward'] },
    ]);
    expect(await verify(project, rules)).toMatchObject([
      { verdict: 'proved', neverRuns: false },
      { verdict: 'violated' },
    ]);
  }, 120_000);
});
