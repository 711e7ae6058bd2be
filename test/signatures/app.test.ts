// Builds a project with tool files as users do, then checks and runs the app around it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { appFolder, HOSTS, typeErrors } from '../support/output.js';
import { skill } from '../support/project.js';
import type { Tree } from './support.js';

const SKILLS = {
  'memory.yml': 'customer: { type: text, mutable: true }\n',
  'skills/ship/memory.yml': `schema:
  public:
    speed: { type: categorical, enum_values: [standard, rush] }
    note: { type: text, llm_settable: true }
    price: { type: float }
    sure: { type: bool }
    address: { type: json, llm_settable: true }
`,
  'skills/ship/skill.md': skill('import_tools: [audit]', {
    main: [
      'id: ask, collect: speed',
      'id: quote, execute_tool: quote, parameters: { speed: session.ship.speed, note: session.ship.note }',
      'id: check, collect: sure',
      'id: send, execute_tool: send, parameters: { to: session.ship.address }',
      'id: wait, action: action_listen',
    ],
  }),
  'skills/pack/memory.yml': 'schema:\n  public:\n    price: { type: float }\n  private:\n    secret: { type: text }\n',
  'skills/pack/skill.md': skill('import_tools: [audit]', {}, 'Pack the parts.'),
};

const IMPORT = "import type { ToolContext } from '../../generated/types.js';";
const TOOLS = {
  'tools.ts': `import type { ToolContext } from './generated/types.js';

/** Leave a record. */
export function audit(_: object, { memory }: ToolContext<'ship' | 'pack'>) {
  memory.set('price', (memory.get('price') ?? 0) + 1);
  memory.set('project.customer', 'c1');
}
`,
  'skills/ship/tools.ts': `${IMPORT}

/**
 * Work out the price.
 * @readonly
 */
export function quote(args: { speed: 'standard' | 'rush'; note?: string }, context: ToolContext<'ship'>) {
  context.memory.set('price', args.speed === 'rush' ? 9 : 3);
  return Object.keys(args);
}

/** Send the parcel. */
export const send = async (args: { to: { city: string } }) => args.to.city;
`,
  'skills/pack/tools/quote.ts': `import { z } from 'zod';

interface Part { name: string; parts?: readonly Part[]; size?: [number, number?]; tags?: Record<string, boolean | null> }
const Box = z.object({ kind: z.enum(['soft', 'hard']) });

/** Price the packing. */
export function quote(args: { part: Part; box?: z.infer<typeof Box> }) {
  return \`packed \${args.part.name}\`;
}
`,
};

function build(files: Tree, ...args: string[]): string {
  const folder = appFolder(files);
  const { status, stderr } = skillc(['build', ...args], {
    cwd: folder,
    env: { SKILLC_CACHE_DIR: join(folder, '.cache') },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return folder;
}

describe('tsc', () => {
  it("types memory for the tool's skill, or for all the skills of a shared tool", () => {
    const app = `import { createSession, type ToolContext } from './generated/index.js';

export function own({ memory }: ToolContext<'ship'>) {
  const speed: 'standard' | 'rush' | null = memory.get('speed');
  const price: number | null = memory.get('pack.price');
  memory.set('ship.speed', speed);
  memory.set('price', price);
  memory.set('customer', null);
  // @ts-expect-error
  memory.set('speed', 'drone');
  // @ts-expect-error
  memory.set('sped', 'rush');
  // @ts-expect-error
  memory.set('pack.price', 1);
  // @ts-expect-error
  memory.get('pack.secret');
}

export function shared(both: ToolContext<'ship' | 'pack'>, any: ToolContext) {
  both.memory.set('price', 1);
  any.memory.set('customer', 'c1');
  // @ts-expect-error
  both.memory.set('price', 'one');
  // @ts-expect-error
  both.memory.set('speed', 'rush');
  // @ts-expect-error
  any.memory.set('price', 1);
}

export const sessions = [
  createSession(),
  createSession({ tools: { send: ({ to }, { memory }) => memory.set('note', to.city) } }),
  createSession({ tools: { 'pack.quote': ({ part }) => part.parts?.[0]?.size?.[0].toFixed() } }),
  // @ts-expect-error
  createSession({ tools: { send: (args: { to: string }) => args } }),
];
`;
    const folder = build({ ...SKILLS, ...TOOLS, 'app.ts': app });
    for (const host of Object.values(HOSTS)) expect(typeErrors(folder, host)).toBe('');
  });

  it('demands each tool, with the types that the steps pass, where there are no tool files', () => {
    const app = `import { createSession } from './generated/index.js';

const audit = () => {};
const send = () => {};
export const sessions = () => [
  createSession({ tools: { audit, send, quote: ({ speed, note }) => [speed satisfies 'standard' | 'rush', note.trim()] } }),
  // @ts-expect-error
  createSession(),
  // @ts-expect-error
  createSession({ tools: { audit, send } }),
  // @ts-expect-error
  createSession({ tools: { audit, send, quote: (args: { speed: 'rush' }) => args } }),
  // @ts-expect-error
  createSession({ tools: { audit, send, quote: (args: { weight: number }) => args } }),
];
`;
    expect(typeErrors(build({ ...SKILLS, 'app.ts': app }))).toBe('');
  });

  it('finds the tool file of a skill that stands alone', () => {
    const folder = build({
      'skill.md': skill('', { main: ['id: a, execute_tool: ping, parameters: { times: 2 }'] }),
      'tools.ts': `import type { ToolContext } from './generated/types.js';
/** Ping. */\nexport const ping = (args: { times: number }, context: ToolContext) => context.say('ping'.repeat(args.times));`,
    });
    expect(readFileSync(join(folder, 'generated/index.ts'), 'utf8')).toContain("from '../tools.js'");
    expect(typeErrors(folder)).toBe('');
  });
});

describe('a session', () => {
  const app = (files: Tree) => import(pathToFileURL(join(build(files), 'generated/index.ts')).href);
  async function started(id: string) {
    const session = (await app({ ...SKILLS, ...TOOLS })).createSession();
    await session.start();
    await session.send({ type: 'activate', skill: id });
    return session;
  }
  const results = ({ events }) => events.filter(({ type }) => type === 'tool_succeeded').map(({ result }) => result);

  it('names the tools that are missing', async () => {
    const { createSession } = await app({ ...SKILLS, 'tools.ts': TOOLS['tools.ts'] });
    expect(() => createSession({ tools: { send() {} } })).toThrow('lacks: quote.');
  });

  it("offers the model each signature, and checks the model's arguments against it", async () => {
    const session = await started('pack');
    expect(session.view().tools).toMatchObject([
      { name: 'audit', description: 'Leave a record.' },
      { name: 'quote', description: 'Price the packing.', parameters: { type: 'object', required: ['part'] } },
    ]);
    const call = (args: object) => session.send({ type: 'call', tool: 'quote', args });
    const part = { name: 'lamp' };
    for (const [args, path] of [
      [{}, 'args.part'],
      [{ part, speed: 'rush' }, 'speed'],
      [{ part, box: { kind: 'huge' } }, 'args.box.kind'],
      [{ part: { ...part, parts: [{ name: 7 }] } }, 'args.part.parts[0].name'],
      [{ part: { ...part, size: [] } }, 'args.part.size'],
    ] as const) {
      expect(await call(args)).toEqual({ ok: false, code: 'invalid_value', message: expect.stringContaining(path) });
    }
    expect(results(await call({ part: { ...part, parts: [part] }, box: { kind: 'soft' } }))).toEqual(['packed lamp']);
  });

  it("runs a shared tool in the active skill's memory", async () => {
    const session = await started('pack');
    await session.send({ type: 'call', tool: 'audit' });
    expect(session.memory).toMatchObject({ pack: { price: 1 }, ship: { price: null }, project: { customer: 'c1' } });
  });

  it('leaves out an optional parameter that is unset, and lets a correction pass a @readonly tool only', async () => {
    const session = await started('ship');
    const set = (values: object) => session.send({ type: 'set', values }, { by: 'app' });
    expect(results(await set({ speed: 'standard' }))).toEqual([['speed']]);
    expect(results(await set({ speed: 'rush', note: 'Fragile' }))).toEqual([['speed', 'note']]);
    expect(session.memory.ship.price).toBe(9);

    await set({ sure: true });
    expect(session.view().waiting).toBe('blocked');
    expect(results(await set({ address: { city: 'Ghent' } }))).toEqual(['Ghent']);
    expect(await set({ speed: 'standard' })).toMatchObject({ ok: false, code: 'too_late' });
  });

  it('does not run a tool on a loose entry that breaks its signature', async () => {
    const session = await started('ship');
    const values = { speed: 'rush', sure: true, address: { town: 'Ghent' } };
    const { events } = await session.send({ type: 'set', values }, { by: 'app' });
    expect(events).toContainEqual(expect.objectContaining({ type: 'tool_failed', tool: 'send' }));
    expect(session.view().waiting).toBe('failed');
  });
});
