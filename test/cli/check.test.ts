import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { bin, skillc } from '../support/cli.js';
import { readTree, tempFolder } from '../support/temp.js';
import { broken, clean, doubtful } from './projects.js';

const check = (skill: string, args: string[] = [], env = {}) =>
  skillc(['check', 'my agent', ...args], { cwd: tempFolder({ 'my agent/skills/a/skill.md': skill }), env });

describe('skillc check', () => {
  it('passes a clean project, and writes nothing', () => {
    const cwd = tempFolder({ 'skills/a/skill.md': clean });
    expect(skillc(['check', '--strict'], { cwd })).toEqual({ status: 0, stdout: '', stderr: 'Found no problems.\n' });
    expect(readTree(cwd)).toEqual({ 'skills/a/skill.md': clean });
    expect(check(clean, ['--format', 'json']).stdout).toBe('[]\n');
  });

  it('shows an error with a path from the working folder', () => {
    expect(check(broken)).toEqual({
      status: 1,
      stdout: expect.stringContaining('  my agent/skills/a/skill.md:7:45\n'),
      stderr: 'Found 1 error.\n',
    });
  });

  it('fails on a warning only under --strict', () => {
    expect(check(doubtful)).toMatchObject({ status: 0, stderr: 'Found 1 warning.\n' });
    expect(check(doubtful, ['--strict']).status).toBe(1);
  });

  it('prints JSON and annotations', () => {
    const { status, stdout } = check(broken, ['--format=json']);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      {
        severity: 'error',
        file: 'my agent/skills/a/skill.md',
        line: 7,
        column: 45,
        help: expect.stringMatching('part'),
      },
    ]);
    expect(check(broken, ['--format', 'github']).stdout).toMatch(
      /^::error file=my agent\/skills\/a\/skill.md,line=7,.*\n$/,
    );
  });

  it('reports what cannot be read in the same way, with the line of the first bad byte', () => {
    const cwd = tempFolder({ 'refund/skill.md': Buffer.from(clean.replace('demo', 'démo'), 'latin1') });
    expect(JSON.parse(skillc(['check', 'refund', '--format', 'json'], { cwd }).stdout)).toMatchObject([
      { code: 'not-utf8', file: 'refund/skill.md', line: 2, column: 17 },
    ]);
  });

  it("spares one who names a skill the others' warnings, but not their errors", () => {
    const cwd = tempFolder({ 'skills/a/skill.md': clean, 'skills/b/skill.md': doubtful });
    expect(skillc(['check', 'skills/a', '--strict'], { cwd }).status).toBe(0);
    expect(skillc(['check', '--strict'], { cwd: join(cwd, 'skills/b') }).status).toBe(1);
    const other = tempFolder({ 'skills/a/skill.md': clean, 'skills/b/skill.md': broken });
    expect(skillc(['check', 'skills/a'], { cwd: other }).status).toBe(1);
  });

  it('colours only when asked to or on a terminal, and never under NO_COLOR', () => {
    expect(check(broken, [], { CI: 'true' }).stdout).not.toContain('\x1b[');
    expect(check(broken, [], { FORCE_COLOR: '1' }).stdout).toContain('\x1b[');
    expect(check(broken, [], { FORCE_COLOR: '1', NO_COLOR: '1' }).stdout).not.toContain('\x1b[');
  });
});

describe('a pipe', () => {
  function start() {
    const files = Array.from({ length: 2000 }, (_, index) => [`skills/s${index}/skill.md`, doubtful]);
    return spawn(process.execPath, [bin, 'check', '--format', 'json'], { cwd: tempFolder(Object.fromEntries(files)) });
  }

  it('gets all of a long result', async () => {
    expect(JSON.parse(await text(start().stdout))).toHaveLength(2000);
  });

  it('may be closed early', async () => {
    const child = start();
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });
});
