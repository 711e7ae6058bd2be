import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished } from 'vitest';
import { skillc } from '../support/cli.js';
import { HOSTS, typeErrors } from '../support/output.js';
import { describeIf, root } from '../support/shared.js';
import { readTree, tempFolder } from '../support/temp.js';
import { GREETING, VISIT } from './clinic.js';
import { runProgram } from './process.js';
import { scriptedApi } from './server.js';

const SDK7 = join(root, 'test/ai-sdk/sdk7');
const NODE24 = process.env.SKILLC_NODE24;

/** What a user's code may and may not do with the adapter's types. */
const USAGE = `import { generateTurn } from './generated/ai-sdk.js';
import { createSession } from './generated/index.js';

const given = { session: createSession(), model: 'any/model' };
const turn = await generateTurn({ ...given, command: { type: 'activate', skill: 'refill' }, settings: { seed: 1 } });
export const status: number | undefined = turn.failure?.kind === 'provider' ? turn.failure.status : undefined;
// @ts-expect-error
await generateTurn({ ...given, command: { type: 'activate', skill: 'refil' } });
// @ts-expect-error
await generateTurn({ ...given, message: 'Hi', button: 'Yes' });
// @ts-expect-error
await generateTurn({ ...given, settings: { tools: {} } });
// @ts-expect-error
turn.events.some((event) => event.type === 'tool_called' && event.tool === 'send_refil');
`;

/** The example, newly built, beside the packages of `home`. */
function clinic(home: string): string {
  const sources = Object.entries(readTree(join(root, 'out-examples/clinic')));
  const files = Object.fromEntries(sources.filter(([path]) => !path.startsWith('generated/')));
  const folder = tempFolder({ ...files, 'package.json': '{ "type": "module" }', 'usage.ts': USAGE });
  mkdirSync(join(folder, 'node_modules'));
  for (const name of ['ai', '@ai-sdk', 'xstate', '@types']) {
    symlinkSync(
      join(name === '@types' ? root : home, 'node_modules', name),
      join(folder, 'node_modules', name),
      'junction',
    );
  }
  expect(skillc(['build', folder, '--with', 'ai-sdk'])).toMatchObject({ status: 0, stderr: '' });
  return folder;
}

function suite(node: string, home: string): void {
  it('holds a whole conversation, with its real tools', async () => {
    const folder = clinic(home);
    const outfile = join(folder, 'app.mjs');
    await build({ entryPoints: [join(folder, 'app.ts')], outfile, bundle: true, format: 'esm', packages: 'external' });
    const api = await scriptedApi(VISIT.flatMap(({ model }) => model));
    onTestFinished(api.close);

    const input = VISIT.map(({ user }) => `${user}\n`).join('');
    const run = await runProgram(node, [outfile], { input, env: { MODEL_URL: api.url, MODEL: 'scripted' } });
    const replies = [GREETING, ...VISIT.flatMap(({ replies }) => replies)];
    expect(run).toEqual({ status: 0, stderr: '', stdout: replies.map((text) => `Clinic: ${text}\n`).join('') });
    expect([api.script, api.objections]).toEqual([[], []]);
    expect(JSON.stringify(api.requests)).toContain(GREETING);
    expect(JSON.stringify(api.requests)).not.toContain('555-0142');
  });

  it('passes tsc under both resolutions', () => {
    const folder = clinic(home);
    expect(typeErrors(folder)).toBe('');
    expect(typeErrors(folder, { ...HOSTS.browser, types: ['node'] })).toBe('');
  });
}

describe('the clinic with AI SDK 6', () => {
  suite(process.execPath, root);

  it('passes its scenarios', () => {
    expect(skillc(['test', join(root, 'out-examples/clinic')]).status).toBe(0);
  });
});

const isInstalled = NODE24 && existsSync(join(SDK7, 'node_modules'));
describeIf(isInstalled, 'SKILLC_NODE24, and npm ci in test/ai-sdk/sdk7', 'Node 24 with AI SDK 7', () => {
  suite(NODE24, SDK7);

  it('passes the tests of the loop', async () => {
    const args = [join(root, 'node_modules/vitest/vitest.mjs'), 'run', '--config', join(SDK7, 'vitest.config.ts')];
    const { status, stdout, stderr } = await runProgram(NODE24, args, { cwd: root, env: { NO_COLOR: '1' } });
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/Test Files +3 passed/);
  });
});
