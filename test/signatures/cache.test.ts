import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { tempFolder, writeTree } from '../support/temp.js';
import { analyzeAt, demo, signaturesIn, TOOLS, type Tree } from './support.js';

const tools = (from: string, generated = 'generated'): string => `import type { A } from '${from}';
import type { ToolContext } from '../../${generated}/types.js';
/** Do it. */
export function t(args: { x: A }, _: ToolContext<'demo'>) {}`;
const [STRING, NUMBER] = ['export type A = string;', 'export type A = number;'];

describe('a cached reading gives way', () => {
  async function typeIn(folder: string, store: Map<string, unknown>): Promise<string | undefined> {
    const analysis = await analyzeAt(folder, { store });
    return analysis.project ? signaturesIn(analysis).t?.parameters.properties?.x?.type : analysis.diagnostics[0]?.code;
  }
  const paths = (to: string): string => `{ "compilerOptions": { "paths": { "a": ["./${to}"] } } }`;
  const manifest = (types: string): string => `{ "types": "${types}" }`;

  it.each<[string, string, Tree, Tree]>([
    ['the tool file', './a', { 'skills/demo/a.ts': STRING, 'skills/demo/b.ts': NUMBER }, { [TOOLS]: tools('./b') }],
    ['an import of an import', '../../a', { 'a.ts': "export * from './b';", 'b.ts': STRING }, { 'b.ts': NUMBER }],
    ['a file that now comes first', '../../a', { 'a/index.ts': STRING }, { 'a.ts': NUMBER }],
    ['a nearer package', 'a', { 'node_modules/a/index.d.ts': STRING }, { 'skills/node_modules/a/index.d.ts': NUMBER }],
    [
      'a package.json',
      'a',
      {
        'node_modules/a/package.json': manifest('s.d.ts'),
        'node_modules/a/s.d.ts': STRING,
        'node_modules/a/n.d.ts': NUMBER,
      },
      { 'node_modules/a/package.json': manifest('n.d.ts') },
    ],
    [
      'a new tsconfig.json',
      'a',
      { 'node_modules/a/index.d.ts': STRING, 'n.ts': NUMBER },
      { 'tsconfig.json': paths('n.ts') },
    ],
    [
      'what tsconfig.json extends',
      'a',
      { 'tsconfig.json': '{ "extends": "./base.json" }', 'base.json': paths('s.ts'), 's.ts': STRING, 'n.ts': NUMBER },
      { 'base.json': paths('n.ts') },
    ],
    [
      'the type of an entry',
      '../../a',
      { 'a.ts': "export type A = NonNullable<import('./generated/types.js').Memory['project']['city']>;" },
      { 'memory.yml': 'city: { type: float }' },
    ],
  ])('to a change in %s', async (_, from, before, after) => {
    const [folder, store] = [tempFolder(demo(tools(from), before)), new Map()];
    expect(await typeIn(folder, store)).toBe('string');
    writeTree(folder, after);
    expect(await typeIn(folder, store)).toBe('number');
  });

  it('to a file that appears, is removed, or is a link that moves', async () => {
    const [folder, store] = [
      tempFolder(demo(tools('a'), { 's/index.d.ts': STRING, 'n/index.d.ts': NUMBER })),
      new Map(),
    ];
    const link = join(folder, 'node_modules/a');
    expect(await typeIn(folder, store)).toBe('unresolved-type');
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(join(folder, 's'), link, 'junction');
    expect(await typeIn(folder, store)).toBe('string');
    rmSync(link);
    symlinkSync(join(folder, 'n'), link, 'junction');
    expect(await typeIn(folder, store)).toBe('number');
    rmSync(link);
    expect(await typeIn(folder, store)).toBe('unresolved-type');
  });

  it('to an edit that keeps the size and the time of the file', async () => {
    const [folder, store] = [tempFolder(demo(tools('../../a'), { 'a.ts': STRING })), new Map()];
    const settle = async (): Promise<void> => {
      utimesSync(join(folder, 'a.ts'), 1000, 1000);
      // Only then is the file's stamp believed.
      await setTimeout(2100);
    };
    await settle();
    expect(await typeIn(folder, store)).toBe('string');
    writeTree(folder, { 'a.ts': NUMBER });
    await settle();
    expect(await typeIn(folder, store)).toBe('number');
  });
});

describe('the command line', () => {
  const SPY =
    "process.on('exit', () => console.log(Object.keys(require.cache).some((path) => /ts-morph/.test(path))));";

  /** Runs a command that must succeed, and tells whether it loaded ts-morph. */
  function loads(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): boolean {
    writeFileSync(join(cwd, 'spy.cjs'), SPY);
    const run = skillc(args, { cwd, env: { NODE_OPTIONS: '-r ./spy.cjs', SKILLC_CACHE_DIR: undefined, ...env } });
    expect(run.status, run.stderr).toBe(0);
    return JSON.parse(run.stdout.trim().split('\n').at(-1) ?? '');
  }
  const project = (generated?: string): string =>
    tempFolder(demo(tools('a', generated), { 'node_modules/a/index.d.ts': STRING }));

  it('does not load ts-morph without tool files', () => {
    const folder = project();
    rmSync(join(folder, TOOLS));
    expect(loads(folder, ['build'])).toBe(false);
    expect(readdirSync(join(folder, 'node_modules'))).toEqual(['a']);
  });

  it('loads it once, whatever happens to the output, the prose and the times of files', () => {
    const folder = project();
    expect(loads(folder, ['build'])).toBe(true);
    expect(loads(folder, ['build'])).toBe(false);
    expect(loads(folder, ['check'])).toBe(false);
    rmSync(join(folder, 'generated'), { recursive: true });
    const skill = join(folder, 'skills/demo/skill.md');
    writeFileSync(skill, readFileSync(skill, 'utf8').replace('Help.', 'Help kindly.'));
    writeTree(folder, { 'node_modules/a/index.d.ts': STRING });
    expect(loads(folder, ['build'])).toBe(false);
  });

  it('keeps the readings of `build --out` and of `check` side by side', () => {
    const folder = project('src/gen');
    const both = (): boolean[] => [loads(folder, ['build', '--out', 'src/gen']), loads(folder, ['check'])];
    expect([both(), both()]).toEqual([
      [true, true],
      [false, false],
    ]);
  });

  it('reads again if the cache is damaged, or from another version', () => {
    const folder = project();
    loads(folder, ['build']);
    const cache = join(folder, 'node_modules/.cache/skillc');
    const file = join(cache, readdirSync(cache)[0] ?? '');
    const text = readFileSync(file, 'utf8');
    for (const damaged of [
      text.slice(0, -9),
      text.replace('"string"', '"number"'),
      text.replace('skillc ', 'skillc 9'),
    ]) {
      writeFileSync(file, damaged);
      expect(loads(folder, ['build'])).toBe(true);
    }
    expect(readFileSync(join(folder, 'generated/types.ts'), 'utf8')).toContain('{ x: string }');
  });

  it('builds where the cache cannot be written', () => {
    const folder = project();
    expect(loads(folder, ['build'], { SKILLC_CACHE_DIR: join(folder, 'memory.yml/cache') })).toBe(true);
  });

  it("uses the user's cache folder where there is no node_modules", () => {
    const folder = tempFolder(demo(tools('../../a'), { 'a.ts': STRING }));
    loads(folder, ['build'], { XDG_CACHE_HOME: join(folder, 'caches') });
    expect(statSync(join(folder, 'caches/skillc')).isDirectory()).toBe(true);
  });
});
