import { describe, expect, it } from 'vitest';
import { catalogue } from '../../src/diagnostics/catalogue/index.js';
import { type Example, sourcesOf } from '../../src/diagnostics/example.js';
import { diagnose, hasErrors, reportTo } from '../../src/diagnostics/index.js';
import { reference } from '../../src/diagnostics/reference.js';
import { analyze, explain } from '../../src/index.js';
import { load } from '../../src/load/index.js';
import { playScenarios } from '../../src/scenario/index.js';
import { readRules } from '../../src/verify/index.js';
import { analyzeAt } from '../signatures/support.js';
import { tempFolder } from '../support/temp.js';

/** What the commands that read the example report: `check`, and `test` or `verify` if it has their file. */
async function diagnosticsOf(example: Example) {
  const sources = sourcesOf(example);
  const folder = sources.some(({ path }) => path.endsWith('.ts'))
    ? tempFolder(Object.fromEntries(sources.map(({ path, text }) => [path, text])))
    : undefined;
  const { project, diagnostics } = await (folder ? analyzeAt(folder) : analyze(sources));
  expect(project === undefined).toBe(hasErrors(diagnostics));
  const scenarios = sources.find(({ path }) => path.endsWith('.test.yml'));
  const rules = sources.find(({ path }) => path === 'guarantees.yml');
  const problems = [];
  if (rules) readRules(rules, project, reportTo(problems));
  const played = scenarios && (await playScenarios({ ir: project, loaded: await load(project) }, scenarios));
  return [...diagnostics, ...(await diagnose(problems)), ...(played?.failures ?? [])];
}

describe.each(Object.entries(catalogue))('%s', (code, { severity, failing, fixed }) => {
  // Only the command line can meet a file that cannot be read.
  it.skipIf(code === 'unreadable-file')('is all that its failing example gets', async () => {
    const diagnostics = await diagnosticsOf(failing);
    expect([...new Set(diagnostics.map((it) => it.code))]).toEqual([code]);
    if (severity === 'error') expect(diagnostics).toHaveLength(1);
  });

  it('is gone from its fixed example', async () => {
    expect(await diagnosticsOf(fixed)).toEqual([]);
  });
});

it('explains a code, and only a code', async () => {
  expect(await explain('open-gate')).toContain("!= 'blocked'");
  expect(await explain('constructor')).toBeUndefined();
});

it('is what docs/diagnostics.md says', async () => {
  await expect(reference()).toMatchFileSnapshot('../../docs/diagnostics.md');
});
