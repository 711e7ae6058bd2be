import { describe, expect, it } from 'vitest';
import { areas } from '../../src/diagnostics/catalogue/index.js';
import { sourcesOf } from '../../src/diagnostics/example.js';
import { reference } from '../../src/diagnostics/reference.js';
import { analyze, explain } from '../../src/index.js';

// The codes of other areas come from later commands, whose own tests run their examples.
const COMPILED = [
  'Files',
  'YAML',
  'Prose and frontmatter',
  'Steps',
  'Names',
  'Conditions and values',
  'Flow',
  'Memory',
];

describe.each(COMPILED.flatMap((area) => Object.entries(areas[area])))('%s', (code, { severity, failing, fixed }) => {
  // Only the command line can meet a file that cannot be read.
  it.skipIf(code === 'unreadable-file')('is all that its failing example gets', async () => {
    const { project, diagnostics } = await analyze(sourcesOf(failing));
    expect([...new Set(diagnostics.map((it) => it.code))]).toEqual([code]);
    if (severity === 'error') expect(diagnostics).toHaveLength(1);
    expect(project === undefined).toBe(severity === 'error');
  });

  it('is gone from its fixed example', async () => {
    expect((await analyze(sourcesOf(fixed))).diagnostics).toEqual([]);
  });
});

it('explains a code, and only a code', async () => {
  expect(await explain('open-gate')).toContain("!= 'blocked'");
  expect(await explain('constructor')).toBeUndefined();
});

it('is what docs/diagnostics.md says', async () => {
  await expect(reference()).toMatchFileSnapshot('../../docs/diagnostics.md');
});
