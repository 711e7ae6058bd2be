import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bin, skillc } from '../support/cli.js';
import { appFolder, typeErrors } from '../support/output.js';
import { root } from '../support/paths.js';
import { readTree, tempFolder, writeTree } from '../support/temp.js';

const stepsIn = (stderr: string) => Array.from(stderr.matchAll(/^ {2}(.+)$/gm), ([, command]) => command);

describe('the starter', () => {
  it('checks clean, passes its scenarios with full coverage, builds and is well typed', () => {
    const cwd = appFolder({});
    expect(skillc(['init'], { cwd }).status).toBe(0);
    expect(skillc(['check', '--strict', '--format', 'json'], { cwd })).toMatchObject({ status: 0, stdout: '[]\n' });
    expect(skillc(['test', '--coverage'], { cwd })).toMatchObject({ status: 0 });
    expect(skillc(['build'], { cwd }).status).toBe(0);
    execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc')], { cwd });
    expect(typeErrors(cwd)).toBe('');
  });

  it('proves its guarantee, which fails after the edit that its comment suggests', () => {
    const cwd = tempFolder();
    skillc(['init'], { cwd });
    const verdict = () => JSON.parse(skillc(['verify', '--format', 'json'], { cwd }).stdout)[0].verdict;
    expect(verdict()).toBe('proved');
    const path = 'skills/close_account/skill.md';
    writeTree(cwd, { [path]: readTree(cwd)[path].replace('utter_payout\n', '$&    next: consent\n') });
    expect(verdict()).toBe('violated');
  });

  it.each(['.', "Ada's $agent"])('in %s has next steps that work as typed', (dir) => {
    // The packages are found above the folder, so `npm install` is left out, as is the server.
    const cwd = join(appFolder({}), 'empty');
    mkdirSync(cwd);
    const steps = stepsIn(skillc(['init', dir], { cwd }).stderr).filter((step) => !/ dev\b|npm install/.test(step));
    expect(steps.length).toBeGreaterThan(3);
    const printed = execSync(steps.join(' && '), { cwd, encoding: 'utf8', stdio: 'pipe' });
    expect(printed).toMatch(/passed.*proved.*written.*refused.*refused.*Your account is closed/s);
  });

  it('names the command as it was started', () => {
    const cwd = tempFolder();
    symlinkSync(bin, join(cwd, 'skillc'));
    const firstStep = (dir, npm_execpath) => {
      const env = { ...process.env, npm_execpath, PATH: cwd + delimiter + process.env.PATH };
      return stepsIn(execSync(`skillc init ${dir} 2>&1`, { cwd, env, encoding: 'utf8' }))[0];
    };
    expect(firstStep('a', undefined)).toBe('skillc test a');
    expect(firstStep('b', 'npm-cli.js')).toBe('npx skillc test b');
  });
});

describe('what is there already', () => {
  it("keeps an app's settings", () => {
    const settings = { 'package.json': '{}', 'tsconfig.json': '{}' };
    const cwd = tempFolder(settings);
    const { status, stdout, stderr } = skillc(['init'], { cwd });
    expect([status, stdout.includes('.json')]).toEqual([0, false]);
    expect(stepsIn(stderr)).toContain('npm install xstate');
    expect(readTree(cwd)).toMatchObject(settings);
  });

  it.each([
    ['demo.ts', 'these exist:\n  demo.ts'],
    ['skills/mine/skill.md', 'pass --tools'],
    ['skills', 'Cannot write'],
  ])('%s stops it, and nothing is written', (path, message) => {
    const cwd = tempFolder({ [path]: 'mine' });
    expect(skillc(['init'], { cwd })).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
    expect(readTree(cwd)).toEqual({ [path]: 'mine' });
  });

  it('is not written through a broken link', () => {
    const cwd = tempFolder();
    symlinkSync(join(cwd, 'elsewhere'), join(cwd, 'demo.ts'));
    expect(skillc(['init'], { cwd }).status).toBe(1);
    expect([existsSync(join(cwd, 'elsewhere')), readdirSync(cwd)]).toEqual([false, ['demo.ts']]);
  });
});
