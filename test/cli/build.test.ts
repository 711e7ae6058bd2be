import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { writeOutput } from '../../src/cli/output/write.js';
import { tenStepProject, tenStepSkill } from '../bench/skills.js';
import { bin, skillc } from '../support/cli.js';
import { describeIf } from '../support/shared.js';
import { readTree, tempFolder, writeTree } from '../support/temp.js';
import { broken, clean, doubtful } from './projects.js';

const outputOf = (folder: string) => readTree(join(folder, 'generated'));

function built(files: Record<string, string>) {
  const cwd = tempFolder(files);
  expect(skillc(['build'], { cwd }).status).toBe(0);
  return cwd;
}

describe('skillc build', () => {
  it('writes to generated/, and nothing the second time', () => {
    const cwd = tempFolder({ 'skills/a/skill.md': clean });
    const run = skillc(['build'], { cwd });
    const paths = Object.keys(outputOf(cwd));
    expect(paths).toEqual(expect.arrayContaining(['index.ts', 'machines.ts', 'types.ts', 'skills/a/main.machine.ts']));
    expect(run).toEqual({ status: 0, stdout: `generated: ${paths.length} files written\n`, stderr: '' });
    expect(skillc(['build'], { cwd }).stdout).toBe(`generated: ${paths.length} files up to date\n`);
  });

  it('can remove every file that it can generate', () => {
    const cwd = tempFolder({ 'skills/a/skill.md': clean });
    expect(skillc(['build', '--with', 'ai-sdk,restate'], { cwd }).status).toBe(0);
    writeOutput(join(cwd, 'generated'), []);
    expect(outputOf(cwd)).toEqual({});
  });

  it('reads --out from the working folder', () => {
    const cwd = tempFolder({ 'my agent/skills/a/skill.md': clean });
    expect(skillc(['build', 'my agent', '--out', 'my app/machines'], { cwd }).status).toBe(0);
    expect(existsSync(join(cwd, 'my app/machines/skills/a/main.machine.ts'))).toBe(true);
  });

  it('refuses an output folder that it reads tools from', () => {
    const cwd = tempFolder({ 'skills/a/skill.md': clean });
    expect(skillc(['build', '--out', 'tools'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('tool files'),
    });
    expect(readTree(cwd)).toEqual({ 'skills/a/skill.md': clean });
  });

  it('builds with a warning on standard error', () => {
    const run = skillc(['build'], { cwd: tempFolder({ 'skills/a/skill.md': doubtful }) });
    expect([run.status, run.stderr]).toEqual([0, expect.stringMatching(/^warning\[/)]);
  });

  it('keeps the last good output on an error', () => {
    const cwd = built({ 'skills/a/skill.md': clean });
    const before = outputOf(cwd);
    writeTree(cwd, { 'skills/a/skill.md': broken, 'skills/b/skill.md': clean });
    expect(skillc(['build'], { cwd })).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/skill.md:7:45.*1 error. Nothing was written/s),
    });
    expect(outputOf(cwd)).toEqual(before);
  });

  it('leaves no trace of a skill that was removed', () => {
    const cwd = built({ 'skills/a/skill.md': clean, 'skills/b/skill.md': clean });
    rmSync(join(cwd, 'skills/b'), { recursive: true });
    skillc(['build'], { cwd });
    expect(outputOf(cwd)).toEqual(outputOf(built({ 'skills/a/skill.md': clean })));
  });

  it.each(['refund', 'refund/skill.md'])('builds the lone skill %s beside itself', (path) => {
    const cwd = tempFolder({ 'refund/skill.md': clean });
    expect(skillc(['build', path], { cwd }).status).toBe(0);
    expect(outputOf(join(cwd, 'refund'))).toHaveProperty(['skills/refund/main.machine.ts']);
  });

  it('builds the whole project for a skill in it, and says so', () => {
    const files = { 'skills/a/skill.md': clean, 'skills/b/skill.md': clean };
    const cwd = tempFolder(files);
    expect(skillc(['build', 'skills/a/skill.md'], { cwd }).stderr).toContain('whole project');
    expect(outputOf(cwd)).toEqual(outputOf(built(files)));
  });

  it('loads no other command and no heavy library', () => {
    const list = "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))";
    const cwd = tempFolder({ ...tenStepProject(1), 'list.cjs': list });
    const { stderr } = skillc(['build'], { cwd, env: { NODE_OPTIONS: '--require ./list.cjs' } });
    expect(stderr).not.toContain('node_modules');
    expect(Array.from(stderr.matchAll(/chunks.(?!chunk-)(.+)-\w+\.cjs/g), ([, name]) => name)).toEqual(['build']);
  });
});

describeIf(process.platform !== 'win32', 'a POSIX shell', 'a build that cannot finish', () => {
  it('fails loudly when the disk takes no more, and leaves the last good output', () => {
    const cwd = built({ 'skills/a/skill.md': clean });
    const before = outputOf(cwd);
    writeTree(cwd, { 'skills/a/skill.md': tenStepSkill('a'), 'skills/b/skill.md': clean });
    const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, bin, 'build'];
    const { status, stderr } = spawnSync('sh', limited, { cwd, encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Cannot write to .*file too large.*\n$/)]);
    expect(outputOf(cwd)).toEqual(before);
  });

  it('is mended by the next one after it is killed', async () => {
    const files = tenStepProject(300);
    const cwd = tempFolder({ ...files, 'generated/notes.md': 'mine' });
    const child = spawn(process.execPath, [bin, 'build'], { cwd });
    const exit = once(child, 'exit');
    while (child.exitCode === null && !existsSync(join(cwd, 'generated/index.ts'))) await setTimeout(1);
    child.kill('SIGKILL');
    await exit;
    expect(skillc(['build'], { cwd }).status).toBe(0);
    expect(outputOf(cwd)).toEqual({ ...outputOf(built(files)), 'notes.md': 'mine' });
  });
});

describeIf(process.env.SKILLC_NODE24, 'Node 24 in SKILLC_NODE24', 'on Node 24', () => {
  it('gives the same bytes, with no warning', () => {
    const cwd = tempFolder(tenStepProject(2));
    const run = spawnSync(String(process.env.SKILLC_NODE24), [bin, 'build'], { cwd, encoding: 'utf8' });
    expect(run).toMatchObject({ status: 0, stderr: '' });
    expect(outputOf(cwd)).toEqual(outputOf(built(tenStepProject(2))));
  });
});
