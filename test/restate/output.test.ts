import { join } from 'node:path';
import { expect, it } from 'vitest';
import { compile } from '../../src/index.js';
import { appFolder, typeErrors } from '../support/output.js';
import { skill, toSources } from '../support/project.js';

const SKILL = skill('', { main: ['id: ask, collect: amount', 'id: pay, execute_tool: pay'] });

async function output(...adapters) {
  const { files } = await compile(toSources({ 'skills/s/skill.md': SKILL }), { with: adapters });
  return Object.fromEntries(files.map(({ path, text }) => [`generated/${path}`, text]));
}

it('imports no AI SDK, and types the tools and handlers', async () => {
  const files = await output('restate');
  expect(Object.values(files).join('\n')).not.toMatch(/from 'ai'|ai-sdk/);
  const app = `import type { Context } from '@restatedev/restate-sdk';
    import { conversations } from './generated/restate.js';
    export const bank = conversations({ name: 'Bank', tools: { pay: () => ({}) } });
    // @ts-expect-error: the tool is missing
    conversations({ name: 'Bank' });
    export function call(context: Context): void {
      context.objectSendClient(bank, 'c1').send({ command: { type: 'activate', skill: 's' } });
      // @ts-expect-error: there is no such skill
      context.objectSendClient(bank, 'c1').send({ command: { type: 'activate', skill: 't' } });
    }`;
  expect(typeErrors(appFolder({ ...files, 'app.ts': app }))).toBe('');
});

it('takes the agent loop as its `agent`', async () => {
  const app = `import type { Context } from '@restatedev/restate-sdk';
    import { generateTurn } from './generated/ai-sdk.js';
    import { conversations } from './generated/restate.js';
    const bank = conversations({ name: 'Bank', tools: { pay() {} }, agent: (input) => generateTurn({ ...input, model: 'm' }) });
    export async function reply(context: Context): Promise<string | null | undefined> {
      return (await context.objectClient(bank, 'c1').turn({ message: 'Hello' })).replies[0]?.text;
    }`;
  expect(typeErrors(appFolder({ ...(await output('restate', 'ai-sdk')), 'app.ts': app }))).toBe('');
});

it('stops at once without a tool, and audits each accepted call before it saves', async () => {
  const { conversations } = await import(join(appFolder(await output('restate')), 'generated/restate.ts'));
  expect(() => conversations({ name: 'Bank' })).toThrow('pay');

  const state = new Map();
  const audits = [];
  const audit = ({ conversation, invocation, events }) => audits.push([conversation, invocation, events, state.size]);
  const { object } = conversations({ name: 'Bank', tools: { pay() {} }, audit });
  const context = {
    key: 'c1',
    request: () => ({ id: 'i1' }),
    run: (_, act) => act(),
    get: async (name) => state.get(name) ?? null,
    set: (name, value) => state.set(name, value),
  };
  expect([(await object.start(context)).ok, (await object.start(context)).ok]).toEqual([true, false]);
  expect(audits).toEqual([['c1', 'i1', [{ type: 'session_started' }], 0]]);
  await expect(object.turn(context, {})).rejects.toMatchObject({ code: 501 });
});
