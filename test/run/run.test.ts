import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runProgram } from '../ai-sdk/process.js';
import { activate, calls, type Line, scriptedApi, set } from '../ai-sdk/server.js';
import { bin, skillc } from '../support/cli.js';
import { skill } from '../support/project.js';
import { root } from '../support/shared.js';
import { tempFolder, writeTree } from '../support/temp.js';

const BANK = join(root, 'test/ai-sdk/bank');
const CLINIC = join(root, 'out-examples/clinic');

const run = (args: string[], ...lines: string[]) => skillc(['run', ...args], { input: lines.join('\n') });
const said = ({ stdout }): string[] => [...stdout.matchAll(/^agent> (.*)/gm)].map(([, text]) => text);

describe('skillc run without a model', () => {
  it('plays answers, buttons and moves from the menu, with the real tools', () => {
    const lines = ['2', 'Ada Example', '1984-03-09', '1', 'lisinopril', 'no', '/1', 'maybe', 'y', '/memory'];
    const result = run([CLINIC], ...lines);
    expect(result).toMatchObject({ status: 0, stderr: '' });
    expect(said(result).at(-1)).toBe('It is on its way. The pharmacy will text 555-0142 when it is ready.');
    expect(result.stdout).toContain('real send_refill {"medication":"lisinopril","pharmacy":"harbour"}');
    expect(result.stdout).toContain('Answer yes or no');
    expect(result.stdout.match(/555-0142/g)).toHaveLength(1);
  });

  it('takes a number at a question as the answer, and shows refusals', () => {
    const result = run([BANK], '/activate transfer payee=007 Ltd', '/call pay amount=1', 'many', '1', 'yes', 'yes');
    expect(result.stdout).toMatch(/Faked tools.*pay/);
    expect(result.stdout).toMatch(/refused \(out_of_order\)[\s\S]*refused \(invalid_value\)/);
    expect(result.stdout).toContain('fake pay {"payee":"007 Ltd","amount":1}');
  });

  it('asks for the fields of a union, and keeps a text of digits as text', () => {
    const folder = tempFolder({
      'skills/a/skill.md': skill('', {}, 'Use @tool.pay.'),
      'skills/a/tools.ts': `/** Pay. */
        export function pay(args: { kind: 'card'; pan: string | null } | { kind: 'bank'; iban: string }) {}`,
    });
    const { stdout } = run([folder, '--fake'], '1', '/call pay', 'card', '4111', '', '/quit');
    expect(stdout).toMatch(/kind \(card \| bank\).*pan \(string \| null\).*iban \(string\)/s);
    expect(stdout).toContain('fake pay {"kind":"card","pan":"4111"}');
  });

  it('lets the author say what a fake does, and act as the app', () => {
    const lines = ['/app set project.patient_id=p', '/fake check_refills { sets: { has_refills: true } }'];
    const result = run([CLINIC, '--fake'], ...lines, '/activate refill medication=x', '/enter request');
    expect(result.stdout).not.toMatch(/\breal\b/i);
    expect(said(result).at(-1)).toBe('Have you had any new side effects from x?');
  });

  it('answers a mistyped line and goes on, until the conversation ends', () => {
    const lines = ['/9', '/nope', '/set 5', '/fake nope', '/fake pay {', '/fake pay { set: 1 }', '/app activate staff'];
    const { status, stdout } = run([BANK], ...lines, 'unread');
    expect(status).toBe(0);
    expect(stdout).toMatch(/no 9.*no \/nope.*name=value.*No skill has.*not YAML.*Write it as.*has ended\.\n$/s);
  });
});

describe('tool files', () => {
  const project = (tools: string) =>
    tempFolder({
      'skills/a/skill.md': skill('', { main: ['id: go, execute_tool: go'] }),
      'skills/a/tools.ts': tools,
      'skills/a/note.txt': 'beside the tool',
      'node_modules/lib/package.json': '{ "name": "lib", "main": "index.js" }',
      'node_modules/lib/index.js': "exports.name = require('node:path').basename(__dirname);",
      'node_modules/lib/index.d.ts': 'export const name: string;',
    });

  it('run with their packages, their own address and top-level await, and do not keep the process alive', () => {
    const folder = project(`import { readFile } from 'node:fs/promises';
      import { name } from 'lib';
      const note = await readFile(new URL('note.txt', import.meta.url), 'utf8');
      setInterval(() => {}, 1000);
      /** Go. */
      export const go = () => [name, note];`);
    expect(run([folder], '1').stdout).toContain('returned ["lib","beside the tool"]');
  });

  it('are not loaded with --fake, and a failure to load says so', () => {
    const folder = project("/** Go. */\nexport const go = () => 1;\nthrow new Error('DB_URL is not set');");
    expect(run([folder], '1')).toMatchObject({ status: 1, stderr: expect.stringMatching(/DB_URL.*\n.*--fake/) });
    expect(run([folder, '--fake'], '1').stdout).toContain('fake go');
  });
});

describe('--session', () => {
  it('saves for the owner only, and resumes with the open question and its buttons', () => {
    const folder = tempFolder();
    const args = [BANK, '--session', join(folder, 'chat.json')];
    run(args, '/activate transfer payee=Bo amount=5');
    expect(readdirSync(folder)).toEqual(['chat.json']);
    if (process.platform !== 'win32') expect(statSync(args[2]).mode & 0o777).toBe(0o600);
    expect(said(run(args, '/1'))).toEqual(['Do you accept the terms?', 'Send 5 to Bo?']);
    expect(run(args, 'yes').stdout).toContain('fake pay');
  });

  it.each(['{ "name": "my-app" }', '{"snapshot": {"vers', '{ "snapshot": { "version": 999 }, "history": [] }'])(
    'leaves alone a file that it cannot resume: %s',
    (text) => {
      const file = join(tempFolder({ 'a.json': text }), 'a.json');
      expect(run([BANK, '--session', file], '1')).toMatchObject({ status: 1, stderr: expect.stringContaining(file) });
      expect(readFileSync(file, 'utf8')).toBe(text);
    },
  );

  it('names the step that has changed', () => {
    const folder = tempFolder({ 'skills/a/skill.md': skill('', { main: ['id: ask, collect: x'] }) });
    const args = [folder, '--session', join(folder, 'chat.json')];
    run(args, '1');
    writeTree(folder, { 'skills/a/skill.md': skill('', { main: ['id: ask, collect: y'] }) });
    expect(run(args).stderr).toMatch(/Cannot resume.*ask/);
  });

  it('fails before anything is said if it cannot save', () => {
    const file = join(tempFolder(), 'missing/chat.json');
    expect(run([CLINIC, '--session', file])).toMatchObject({ status: 1, stdout: '' });
    expect(existsSync(file)).toBe(false);
  });
});

describe('skillc run with a model', () => {
  async function runWith(script: Line[], args: string[], ...lines: string[]) {
    const api = await scriptedApi(script);
    onTestFinished(api.close);
    const line = [bin, 'run', BANK, '--url', `${api.url}/chat/completions`, '--model', 'm', ...args];
    const result = await runProgram(process.execPath, line, {
      input: lines.join('\r\n'),
      env: { SKILLC_API_KEY: 'k' },
    });
    expect([api.script, api.objections]).toEqual([[], []]);
    return { ...result, requests: api.requests };
  }

  it('plays the loop, and shows what the model was refused', async () => {
    const script = [calls(activate('transfer', { payee: 'Bo', amount: 5 }), ['pay']), { text: 'Well?\u001B[2J' }];
    const result = await runWith(
      [...script, calls(['confirm', { yes: true }])],
      [],
      '/app set phone=555',
      'Pay Bo 5',
      '/1',
      'Yes',
    );
    expect(result).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('refused (out_of_order)') });
    expect(said(result)).toEqual([
      'Do you accept the terms?',
      'Well?\uFFFD[2J',
      'Send 5 to Bo?',
      'Sent. We have texted 555.',
    ]);
    expect(result.requests[0]).toMatchObject({ model: 'm', authorization: 'Bearer k' });
  });

  it('takes over a conversation that the author began', async () => {
    const args = ['--session', join(tempFolder(), 'chat.json')];
    run([BANK, ...args], '/activate transfer', 'Bo');
    const result = await runWith([calls(set({ amount: 5 }))], args, 'Five');
    expect(said(result)).toEqual(['How much?', 'Do you accept the terms?']);
    expect(JSON.stringify(result.requests[0].messages)).toContain('Whom do you want to pay?');
  });

  it('explains a failure, and ends with status 1 when piped', async () => {
    const result = await runWith([{ status: 401 }], [], 'Hi');
    expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(/provider 401.*\n.*SKILLC_API_KEY/) });
  });

  it.each([[['--model', 'm']], [['--url', 'localhost:1', '--model', 'm']]])('is wrong usage with %j', (args) => {
    expect(run([BANK, ...args]).status).toBe(2);
  });
});
