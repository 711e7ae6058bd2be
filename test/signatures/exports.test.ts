import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/index.js';
import { skill, toSources } from '../support/project.js';
import { tempFolder } from '../support/temp.js';
import { analyzeAt, CONTEXT, demo, faults, object, STRING, signatures, signaturesIn, TOOLS } from './support.js';

const LOCK = '/** Lock it. */\nexport function lock(args: { id: string }) {}\n';
const LIB = { 'lib/cards.ts': LOCK };
const lock = { description: 'Lock it.', parameters: object({ id: STRING }) };

describe('what is a tool', () => {
  it.each([
    LOCK,
    `\uFEFF${LOCK.replaceAll('\n', '\r\n')}`,
    '/** Lock it. */\nexport const lock = async ({ id }: { id: string }) => id;',
    '/** Lock it. */\nexport const lock = function (this: void, args?: { id: string }) {};',
    '/** Lock it. */\nexport function lock<A extends { id: string }>(args: A) {}',
    '/** Lock it. */\nfunction inner(args: { id: string }) {}\nexport { inner as lock };',
    '/** Inner. */\nfunction inner(args: { id: string }) {}\n/** Lock it. */\nexport { inner as lock };',
    "export { lock } from '../../lib/cards.js';",
    "export * from '../../lib/cards';",
    `/** MIT licence. */\n\n${LOCK}`,
    '/** Lock it. */\nexport function lock(args: { id: string }, { key }: { key: string; log?: object }) {}',
    `${LOCK}export const db = { execute() {} };`,
    "import * as cards from '../../lib/cards.ts';\nexport const lock = cards.lock;",
    "import type { Tool } from '../../generated/types.js';\n/** Lock it. */\nexport const lock: Tool<'demo', { id: string }> = () => {};",
    'const traced = <F>(f: F): F => f;\n/** Lock it. */\nexport const lock = traced((args: { id: string }) => args);',
  ])('%s', async (tools) => {
    expect(await signatures(demo(tools, LIB))).toMatchObject({ lock: { ...lock, file: TOOLS } });
  });

  it('leaves out types, classes, constants, tests and declarations', async () => {
    const tools = `export interface A {}\nexport class B {}\nexport const C = 1;\nexport enum D {}
      export type { lock } from '../../lib/cards.js';\nexport type * from '../../lib/more.js';`;
    const helper = 'export function helper() {}';
    const others = [
      'skills/demo/tools/a.test.ts',
      'skills/demo/tools/a.d.ts',
      'skills/demo/tools/lib/a.ts',
      'lib/more.ts',
    ];
    expect(
      await signatures(demo(tools, { ...LIB, ...Object.fromEntries(others.map((path) => [path, helper])) })),
    ).toEqual({});
  });

  it.each(['', '_: unknown', '_args: any', '_: void', '_: Record<string, never>', '{}: {}'])(
    '(%s) takes nothing',
    async (list) => {
      const { t } = await signatures(demo(`/** Do it. */\nexport function t(${list}) {}`));
      expect(t?.parameters).toEqual(object({}));
    },
  );

  it.each([
    ['// Do it.\nexport function t() {}', 'undocumented-tool: t'],
    ['/** @readonly */\nexport const t = () => {};', 'undocumented-tool: t'],
    ['/** Wraps. */\nconst wrap = <F>(f: F) => f;\nexport const t = wrap(() => {});', 'undocumented-tool: t'],
    ['/** Do it. */\nexport default function t() {}', 'tool-shape: t'],
    ['/** Do it. */\nexport function t(id: string, count: number) {}', 'tool-shape: count: number'],
    ['/** MIT licence. */\n\nexport function t() {}', 'undocumented-tool: t'],
    ['export default { t() {} };', 'tool-shape: export default { t() {} };'],
    ["/** Do it. */\nexport const t = { inputSchema: {}, execute: () => 'done' };", 'tool-shape: t'],
    ['/** Do it. */\nexport async function* t() {}', 'tool-shape: t'],
    ['/** Do it. */\nexport function t(a: {}, ids: string[]) {}', 'tool-shape: ids: string[]'],
    ['/** Do it. */\nexport function t(a: {}, db = new Map()) {}', 'tool-shape: db = new Map()'],
    [
      '/** Do it. */\nexport function t(a: {}, c: { key: string; db: object }) {}',
      'tool-shape: c: { key: string; db: object }',
    ],
    [`${CONTEXT}type C = Pick<ToolContext, 'memory'>;\n/** Do it. */\nexport function t(c: C) {}`, 'tool-shape: c: C'],
    ['/** Do it. */\nexport function t(ids: string[]) {}', 'tool-shape: ids: string[]'],
    ['/** Do it. */\nexport function t(a: {}, b: {}, c: {}) {}', 'tool-shape: c: {}'],
    [`${CONTEXT}/** Do it. */\nexport function t(c: ToolContext<'demo'>) {}`, "tool-shape: c: ToolContext<'demo'>"],
    [
      '/** Do it. */\nexport function t(): void;\nexport function t(a: {}): void;\nexport function t() {}',
      'tool-shape: t',
    ],
    ['/** Do it. */\nexport function t(args: any) {}', 'untyped-argument: args: any'],
    ['/** Do it. */\nexport function t({ id }) {}', 'untyped-argument: { id }'],
    ['/** Do it. */\nexport function t(args: { id }) {}', 'untyped-argument: id'],
    ["export * from './gone.js';", "unresolved-type: './gone.js'"],
    ["export { t } from './gone.js';", 'unresolved-type: t'],
    ["import { wrap } from 'gone';\n/** Do it. */\nexport const t = wrap(() => {});", 'unresolved-type: wrap'],
  ])('refuses %s', async (tools, fault) => {
    expect(await faults(demo(tools))).toEqual([fault]);
  });
});

describe('doc comments', () => {
  it('describe the tool and its fields', async () => {
    const { t } = await signatures(
      demo(`/**\r\n * Find a card.  \r\n *\r\n * Not a {@link closed} one.\r\n * @param args.owner - Who holds it.\r\n */
      export function t(args: { /** Full card id. */ id: string; owner: string }) {}`),
    );
    expect(t?.description).toBe('Find a card.\n\nNot a {@link closed} one.');
    expect(t?.parameters.properties).toEqual({
      id: { ...STRING, description: 'Full card id.' },
      owner: { ...STRING, description: 'Who holds it.' },
    });
  });

  it.each([
    ['/** Call @tool.verify first, or write to @support. */', 'Call @tool.verify first, or write to @support.'],
    ['/**\n * Pay.\n * @tool.verify comes first. @readonly\n */', 'Pay.\n@tool.verify comes first.'],
    ['/** Pay *now*. **/', 'Pay *now*.'],
    ['/**\n * Pay.\n * @internal\n * @returns The receipt.\n */', 'Pay.'],
  ])('keep all the words of %j', async (comment, description) => {
    const { t } = await signatures(demo(`${comment}\nexport function t(args: {\n${comment}\nid: string }) {}`));
    expect([t?.description, t?.parameters.properties?.id?.description]).toEqual([description, description]);
  });

  it('describe nested fields by their paths', async () => {
    const { t } = await signatures(
      demo('/**\n * Find.\n * @param args.owner.id Who.\n */\nexport function t(args: { owner: { id: string } }) {}'),
    );
    expect(t?.parameters).toEqual(object({ owner: object({ id: { ...STRING, description: 'Who.' } }) }));
  });

  it.each([
    ['/** Look. @readonly */', true],
    ['/**\n * Look\n * @readonly\n */', true],
    ['/** Look at the card @readonly */', true],
    ['/** Look. */', false],
    ['/** Pay. This is not @readonly. */', false],
    ['/** Pay. Not @readonly */', false],
    ['/** Pay, so it lacks @readonly on purpose. */', false],
  ])('%s', async (comment, readonly) => {
    expect((await signatures(demo(`${comment}\nexport const t = () => {};`))).t?.readonly).toBe(readonly);
  });
});

describe("a skill's tools", () => {
  const tool = (name: string, description: string): string => `/** ${description} */\nexport function ${name}() {}\n`;

  it('are its own, and the shared ones that it names and does not shadow', async () => {
    const analysis = await analyze(
      toSources({
        'tools.ts': tool('find', 'Shared.') + tool('unnamed', 'Shared.'),
        'tools/more.ts': tool('notify', 'Shared.'),
        'skills/one/skill.md': skill('import_tools: [find, notify]', {}, 'Use @tool.from_app.'),
        'skills/one/tools/find.ts': tool('find', 'Of one.') + tool('extra', 'Of one.'),
        'skills/two/skill.md': skill('', { main: ['id: a, execute_tool: find'] }),
        'skills/two/tools.ts': tool('extra', 'Of two.'),
      }),
    );
    const of = (id: string) =>
      Object.entries(signaturesIn(analysis, id)).map(([name, it]) => `${name}: ${it?.description}`);
    expect(of('one')).toEqual(['find: Of one.', 'notify: Shared.', 'from_app: undefined', 'extra: Of one.']);
    expect(of('two')).toEqual(['find: Shared.', 'extra: Of two.']);
  });

  it('keep their constraints', async () => {
    const front = 'tool_constraints:\n  - lock: { requires: session.demo.a, llm_invokable: false }';
    const { project } = await analyze(toSources(demo(LOCK, { 'skills/demo/skill.md': skill(front, {}, 'Help.') })));
    const constrained = { requires: { text: 'session.demo.a' }, invokable: false, signature: lock };
    expect(project?.skills.get('demo')?.tools.get('lock')).toMatchObject(constrained);
  });

  it.each([
    ['lockCard', ['misspelt-tool: lockCard']],
    ['lock_crad', ['misspelt-tool: lock_crad']],
    ['unlock_card', []],
  ])('%s beside an exported lock_card', async (name, expected) => {
    const files = { 'skills/demo/skill.md': skill('', { main: [`id: a, execute_tool: ${name}`] }) };
    expect(await faults(demo(tool('lock_card', 'Lock.'), files))).toEqual(expected);
  });
});

describe('imports', () => {
  const aliased = "export { lock } from '@/cards';";
  const paths = '{ "compilerOptions": { /* ours */ "paths": { "@/*": ["../lib/*"] }, }, }';

  it.each([
    ['extends', { 'tsconfig.json': '{ "extends": "./config/base" }' }],
    ['references', { 'tsconfig.json': '{ "files": [], "references": [{ "path": "./config/base.json" }] }' }],
  ])('follow the paths of a tsconfig.json above the project, through %s', async (_, config) => {
    const project = Object.entries(demo(aliased)).map(([path, text]) => [`agent/${path}`, text]);
    const folder = tempFolder({ ...Object.fromEntries(project), ...LIB, ...config, 'config/base.json': paths });
    expect(signaturesIn(await analyzeAt(`${folder}/agent`))).toMatchObject({ lock });
  });

  it('follow the `imports` of package.json, and keep null where tsconfig.json is not strict', async () => {
    const { t } = await signatures(
      demo("import type { A } from '#a';\n/** Do it. */\nexport function t(args: A) {}", {
        'package.json': '{ "imports": { "#a": "./lib/a.js" } }',
        'tsconfig.json': '{ "compilerOptions": { "strict": false } }',
        'lib/a.ts': 'export type A = { x: string | null };',
      }),
    );
    expect(t?.parameters).toEqual(object({ x: { anyOf: [STRING, { type: 'null' }] } }));
  });
});

describe('the generated types', () => {
  const from = (path: string): string => `import type { Memory, ToolContext } from '${path}';
    /** Do it. */\nexport function t(args: { x: NonNullable<Memory['demo']['a']> }, _: ToolContext<'demo'>) {}`;
  const stale = (folder: string) => ({
    [`${folder}/types.ts`]:
      '// Generated by skillc. Do not edit.\nexport type Memory = { demo: { a: number } };\nexport type ToolContext<S> = {};',
  });
  const alias = { 'tsconfig.json': '{ "compilerOptions": { "paths": { "~gen/*": ["./src/gen/*"] } } }' };

  it.each([
    ['on a first build', '../../generated/types.js', 'generated', {}],
    ['through index.js', '../../generated/index.js', 'generated', {}],
    ['through the folder', '../../generated', 'generated', {}],
    ['over stale ones', '../../generated/types.js', 'generated', stale('generated')],
    ['with --out', '../../src/gen/types.js', 'src/gen', {}],
    ['with --out and an alias', '~gen/types', 'src/gen', alias],
    ['with --out elsewhere', '../../generated/types.js', '../elsewhere', {}],
    ['with --out elsewhere, over stale ones', '../../src/gen/types.js', 'dist', stale('src/gen')],
    ['in a check before the first build', '~gen/types', undefined, alias],
    ['in a check, over stale ones', '../../src/gen/types.js', undefined, stale('src/gen')],
  ])('are the new ones %s', async (_, path, out, files) => {
    const { t } = await signatures(demo(from(path), files), out === undefined ? {} : { out });
    expect(t?.parameters).toEqual(object({ x: STRING }));
  });

  it("do not stand in for the app's own types.ts, or for another project's", async () => {
    const own = { 'generated/types.ts': stale('x')['x/types.ts']?.replace(/.*\n/, '') ?? '' };
    const other = { ...stale('other/generated'), 'other/skills/a/skill.md': '' };
    for (const tree of [
      demo(from('../../generated/types.js'), own),
      demo(from('../../other/generated/types.js'), other),
    ]) {
      expect((await signatures(tree, { out: 'gen' })).t?.parameters).toEqual(object({ x: { type: 'number' } }));
    }
  });

  it('are not found by a wrong path in a build', async () => {
    expect(await faults(demo(from('../generated/types.js')), { out: 'generated' })).toEqual([
      'unresolved-type: ToolContext',
    ]);
  });
});
