// What every command promises. A new command fails here until it has a row.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from '../../src/cli/command.js';
import { commands } from '../../src/cli/program.generated.js';
import { bin, skillc } from '../support/cli.js';
import { root } from '../support/paths.js';
import { readTree, tempFolder } from '../support/temp.js';

const refund = readTree(join(root, 'out-examples/refund'));
const SKILL = 'skills/refund/skill.md';
const warned = {
  ...refund,
  [SKILL]: refund[SKILL].replace(/:::\n$/, '    next: END\n  - { id: never, noop: true }\n:::\n'),
  'guarantees.yml': '- { name: consent, skill: refund, tool: pay_back, after: [utter_ask_consent] }',
};
const broken = { ...warned, [SKILL]: warned[SKILL].replace('next: consent', 'next: gone') };

/** The arguments of each command, and a part of its result. */
const CALLS = {
  build: [['--out', 'out'], 'files written'],
  check: [[], 'warning['],
  dev: [['--port', '0'], 'http://127.0.0.1:'],
  diff: [['.', '.'], 'resume'],
  explain: [['not-utf8'], 'UTF-8'],
  graph: [[], 'flowchart'],
  init: [['--tools'], 'tools.ts'],
  run: [['--fake'], 'refund'],
  test: [[], 'passed'],
  verify: [[], 'proved'],
};

/** Stops `dev` once it has printed its address. */
async function run(name: string, files, env) {
  const options = { cwd: tempFolder(files), env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: '1', ...env } };
  const child = spawn(process.execPath, [bin, name, ...CALLS[name][0]], options);
  child.stdin.end();
  const printed = { stdout: '', stderr: '' };
  for (const stream in printed) child[stream].on('data', (text) => (printed[stream] += text));
  if (name === 'dev') child.stdout.once('data', () => child.kill());
  await once(child, 'close');
  return printed;
}

describe.each(readdirSync(join(root, 'src/cli/commands')).map((file) => file.replace('.ts', '')))('%s', (name) => {
  it('has examples in its help that it accepts, and a place in the manual', async () => {
    const { command } = await commands.get(name)();
    const help = skillc([name, '--help']);
    for (const example of command.examples) {
      expect(help).toEqual({ status: 0, stdout: expect.stringContaining(example), stderr: '' });
      expect(await parse(command, example.split(' > ')[0].split(' ').slice(2))).toBeDefined();
    }
    expect(readFileSync(join(root, 'docs/cli.md'), 'utf8')).toContain(`| [\`skillc ${name} `);
  });

  it('prints its result on stdout, warnings on stderr, and no colour under NO_COLOR', async () => {
    const { stdout, stderr } = await run(name, warned, { NO_COLOR: '1' });
    expect(stdout).toContain(CALLS[name][1]);
    expect(stdout.includes('warning[')).toBe(name === 'check');
    expect(stdout + stderr).not.toContain('\u001B');
  });

  if (name === 'explain') return;
  it('shows errors on stderr, unless they are its result, in colour only without NO_COLOR', async () => {
    const [stream, other] = name === 'check' ? ['stdout', 'stderr'] : ['stderr', 'stdout'];
    const plain = await run(name, broken, { NO_COLOR: '1' });
    expect(plain[stream]).toContain('error[');
    expect(plain[other]).toMatch(/^(|Found .*\n|http:.*\n)$/);
    expect(plain.stdout + plain.stderr).not.toContain('\u001B');
    expect((await run(name, broken, {}))[stream]).toContain('\u001B[');
  });
});
