import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tenStepProject } from '../bench/skills.js';
import { skillc } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

function project(skills = 1) {
  const cwd = tempFolder(tenStepProject(skills));
  const folder = join(cwd, 'cache');
  const file = join(folder, 'check.bytecode');
  /** Runs a check that must pass, and gives the identity of the cache's file, which changes if it is replaced. */
  const check = (env = {}) => {
    const run = skillc(['check'], { cwd, env: { SKILLC_CACHE_DIR: folder, ...env } });
    expect(run).toEqual({ status: 0, stdout: '', stderr: 'Found no problems.\n' });
    return existsSync(file) ? statSync(file).ino : undefined;
  };
  return { cwd, folder, file, check };
}

describe('the bytecode cache', () => {
  it.each([1, 10])('is written by the first run and accepted by the next, with %i skills', (skills) => {
    const { folder, check } = project(skills);
    const first = check();
    expect(readdirSync(folder)).toEqual(['check.bytecode']);
    expect(check()).toBe(first);
  });

  const third = (bytes: Buffer) => Math.floor(bytes.length / 3);
  it.each<[string, (bytes: Buffer) => Buffer]>([
    ['empty', () => Buffer.alloc(0)],
    ['cut short', (bytes) => bytes.subarray(0, third(bytes))],
    ['zeroed after its label', (bytes) => bytes.fill(0, bytes.indexOf('\n') + 1)],
    ['changed in one byte', (bytes) => bytes.fill(bytes[third(bytes)] ^ 1, third(bytes), third(bytes) + 1)],
    ['of another build', (bytes) => bytes.fill('_', bytes.indexOf('.cjs') - 8, bytes.indexOf('.cjs'))],
    ['of another Node', (bytes) => bytes.fill('0', bytes.indexOf(process.version), bytes.indexOf(process.version) + 3)],
  ])('is replaced when %s', (_, damage) => {
    const { file, check } = project();
    const first = check();
    writeFileSync(file, damage(readFileSync(file)));
    expect(check()).not.toBe(first);
  });

  it('is replaced when V8 has other flags', () => {
    const { check } = project();
    expect(check()).not.toBe(check({ NODE_OPTIONS: '--max-old-space-size=999' }));
  });

  it.skipIf(process.platform === 'win32')('is not run if others may write to it', () => {
    const { file, check } = project();
    const first = check();
    chmodSync(file, 0o666);
    expect(check()).not.toBe(first);
  });

  it('is done without, and leaves nothing behind, where it cannot be written', () => {
    const { cwd, folder, file, check } = project();
    expect(check({ SKILLC_CACHE_DIR: join(cwd, 'skills/claim_0/skill.md/cache') })).toBeUndefined();
    mkdirSync(file, { recursive: true });
    check();
    expect(readdirSync(folder)).toEqual(['check.bytecode']);
  });

  it("lies with the user's caches, even in a project with node_modules", () => {
    const { cwd, check } = project();
    mkdirSync(join(cwd, 'node_modules'));
    check({ SKILLC_CACHE_DIR: undefined, XDG_CACHE_HOME: join(cwd, 'caches') });
    expect(readdirSync(join(cwd, 'caches/skillc'))).toEqual(['check.bytecode']);
    expect(readdirSync(join(cwd, 'node_modules'))).toEqual([]);
  });
});
