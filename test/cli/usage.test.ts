import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { skillc } from '../support/cli.js';
import { root } from '../support/shared.js';
import { tempFolder } from '../support/temp.js';

const names = readdirSync(join(root, 'src/cli/commands')).map((file) => file.replace('.ts', ''));

describe('help', () => {
  it('lists every command', () => {
    const { status, stdout } = skillc(['--help']);
    expect(status).toBe(0);
    for (const name of names) expect(stdout).toContain(`\n  ${name} `);
    expect(skillc([])).toEqual({ status: 2, stdout: '', stderr: stdout });
  });

  it.each(names)('of %s has an example', (name) => {
    const help = skillc([name, '--help']);
    expect(help).toEqual({ status: 0, stdout: expect.stringMatching(`Examples?:\n  skillc ${name}`), stderr: '' });
    expect(skillc(['help', name])).toEqual(help);
  });

  it('prints the version', () => {
    expect(skillc(['--version']).stdout).toBe(`${version}\n`);
  });
});

describe('wrong usage', () => {
  it.each([
    ['biuld', 'Did you mean `build`?'],
    ['constructor', 'Unknown command'],
    ['build --ot x', 'Did you mean `--out`?'],
    ['build --out', '--out needs a value'],
    ['build --out=', '--out needs a value'],
    ['build --out --with ai-sdk', '--out needs a value'],
    ['build --with ai-sdk,restat', 'Did you mean `restate`?'],
    ['build my agent', '`agent` is one argument too many'],
    ['build gone', 'Cannot open gone: no such file or directory'],
    ['check --format xml', '`pretty`, `json` and `github`'],
    ['check --strict=false', '--strict takes no value'],
    ['explain not-utf9', 'Did you mean `not-utf8`?'],
  ])('%s', (line, message) => {
    const cwd = tempFolder();
    expect(skillc(line.split(' '), { cwd })).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe('explain', () => {
  it('lists the codes, and explains one', () => {
    expect(skillc(['explain']).stdout.split('\n')).toContain('not-utf8');
    expect(skillc(['explain', 'not-utf8'])).toEqual({
      status: 0,
      stdout: expect.stringMatching(/not-utf8.*Failing:.*Fixed:/s),
      stderr: '',
    });
  });
});
