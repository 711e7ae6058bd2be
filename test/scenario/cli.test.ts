import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { skillc } from '../support/cli.js';
import { describeShared, shared } from '../support/shared.js';
import { readTree, type Tree, tempFolder } from '../support/temp.js';
import { folder, scenario } from './refund.js';

const { 'refund.test.yml': sample = '', ...sources } = readTree(folder);
const project = (files: Tree): string => tempFolder({ ...sources, ...files });
const failing = scenario(['retry: true']);

it('lists what no scenario reached, with its lines', () => {
  const { status, stdout, stderr } = skillc(['test', '--coverage'], { cwd: folder });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatchInlineSnapshot(`
    "ok    refund.test.yml: 1 scenario passed

    Not reached:
      skills/refund/skill.md:22  branch refund/main/ask_reason: if session.refund.reason == 'late' then pay_back
      skills/refund/skill.md:24  branch refund/main/ask_reason: else decline
      skills/refund/skill.md:25  step refund/main/decline

    Steps reached: 4 of 5. Branches taken: 1 of 3.
    1 scenario passed.
    "
  `);
});

it('finds scenario files at any depth, but not those of packages', () => {
  const ignored = { 'node_modules/a/a.test.yml': failing, '.git/a.test.yml': failing, 'test.yml': failing };
  const cwd = project({ 'skills/refund/a.test.yaml': sample, 'tests/deep/b.test.yml': sample, ...ignored });
  symlinkSync(cwd, join(cwd, 'tests/loop'), 'junction');
  expect(skillc(['test'], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\n2 scenarios passed.\n$/),
  });
});

it('plays only the given files, with or without the path before them', () => {
  const cwd = project({ 'tests/a.test.yml': sample, 'b.test.yml': failing });
  const file = join(cwd, 'tests/a.test.yml');
  for (const args of [
    [cwd, file],
    [cwd, 'tests/a.test.yml'],
    [cwd, 'tests'],
    [file, file],
  ]) {
    expect(skillc(['test', ...args])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('\n1 scenario passed.'),
    });
  }
  expect(skillc(['test', cwd, 'c.test.yml'])).toMatchObject({ status: 2, stdout: '' });
});

it('goes on after a failure and after a file with an error, and exits with 1', () => {
  const files = {
    'a.test.yml': failing + sample,
    'b.test.yml': '',
    'c.test.yml': Buffer.from([0xe9]),
    'd.test.yml': sample,
  };
  const { status, stdout } = skillc(['test'], { cwd: project(files) });
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "FAIL  a.test.yml: 1 scenario passed, 1 failed
    FAIL  b.test.yml: not played for 1 error
    FAIL  c.test.yml: not played for 1 error
    ok    d.test.yml: 1 scenario passed

    error[scenario-failed]: demo: the answer to this command is not as expected.
      a.test.yml:5:7
        5 |     - { retry: true }
          |       ^^^^^^^^^^^^^^^
      expected: accepted
      actual:   refused as not_available
      The conversation so far:
        app: start
          waiting: idle
        model: retry true
          refused as not_available: No skill is active. Activate one first.

    error[bad-scenario]: This file holds no scenario.
      b.test.yml:1:1
      help: Start each scenario with \`- name:\`, and give it \`steps:\`.

    error[not-utf8]: This file is not UTF-8 text, so its words could be misread.
      c.test.yml:1:1
        1 | �
          | ^
      help: Save it again with the encoding UTF-8.

    2 scenarios passed, 1 failed, 2 files not played for 2 errors.
    "
  `);
});

it('fails where there is no scenario file', () => {
  expect(skillc(['test'], { cwd: project({}) })).toEqual({
    status: 1,
    stdout: '',
    stderr: 'error: There is no *.test.yml under ., so nothing was tested.\n',
  });
});

it('plays nothing if the project has an error', () => {
  const cwd = project({ 'a.test.yml': sample, 'responses.yml': 'responses: {}' });
  expect(skillc(['test'], { cwd })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('utter_ask_order'),
  });
});

it('does not run tool files', () => {
  const tools = `throw new Error('ran');\n/** Pays. */\nexport function pay_back() { throw new Error('ran'); }\n`;
  expect(skillc(['test'], { cwd: project({ 'a.test.yml': sample, 'skills/refund/tools.ts': tools }) }).status).toBe(0);
});

it('passes the example of the manual', () => {
  expect(readFileSync(join(folder, '../../../../docs/testing.md'), 'utf8')).toContain(sample);
});

describeShared('the conformance scenarios', () => {
  const files = readdirSync(shared('conformance'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.test.yml'),
  );
  it.each([...new Set(files.map((path) => path.split(/[\\/]/)[0] as string))])('%s', (name) => {
    const own = files.filter((path) => path.split(/[\\/]/)[0] === name);
    const total = own.flatMap((path) => parse(readFileSync(shared('conformance', path), 'utf8'))).length;
    for (const flags of [[], ['--coverage']]) {
      const { status, stdout } = skillc(['test', shared('conformance', name), ...flags]);
      expect(stdout).toContain(`\n${total} scenarios passed.\n`);
      expect(status).toBe(0);
    }
  });
});
