import { describe, expect, it } from 'vitest';
import { skill } from '../support/project.js';
import { CONTEXT, demo, faults, signatures } from './support.js';

const ABOVE = `${CONTEXT}import { note } from '../../lib/note.js';
import * as lib from '../../lib/note.js';
type C = ToolContext<'demo'>;
declare function elsewhere(...given: unknown[]): void;
`;
const LIB = { 'lib/note.ts': "export const note = (text: string, { memory }) => memory.set('c', text);" };

async function writes(body: string, parameters = "args: { k: 'a' | 'b'; s: string }, context: C") {
  const { t } = await signatures(demo(`${ABOVE}/** Do it. */\nexport function t(${parameters}) { ${body} }`, LIB));
  return t?.writes;
}

describe('the entries that a tool writes', () => {
  it.each([
    ['', []],
    ["context.say(context.key); elsewhere(context.signal, context.memory.get('a'));", []],
    ["context.memory.set('a', ''); context.memory.set('project.city', '');", ['a', 'project.city']],
    ["context?.['memory']!.set(`a`, '');", ['a']],
    ["const { memory } = context; const { set: put } = memory; put('a', '');", ['a']],
    ["const m = (context as C).memory; setTimeout(() => m.set('b', ''));", ['b']],
    ["context.memory.set(args.k, '');", ['a', 'b']],
    ["const { k } = args; context.memory.set(k, '');", ['a', 'b']],
    ["const key = args.s ? 'a' : 'c'; context.memory.set(key, '');", ['a', 'c']],
    ["for (const key of ['a', 'b'] as const) context.memory.set(key, null);", ['a', 'b']],
    ["context.memory.set('b' as 'a', '');", ['b']],
    ['context.memory.get(args.s); elsewhere(context.memory.get);', []],
    ["note('', context);", ['c']],
    ["lib.note('', context);", ['c']],
    ["function again(c: C) { c.memory.set('a', ''); again(c); } again(context);", ['a']],
    ["{ const context = new Map(); context.set('x', 1); elsewhere(context); }", []],
  ])('%s', async (body, expected) => {
    expect(await writes(body)).toEqual(expected);
  });

  it('are read through a destructured context', async () => {
    expect(await writes("set('a', ''); say('');", '_: object, { memory: { set }, say }: C')).toEqual(['a']);
  });

  it.each([
    'elsewhere(context);',
    'elsewhere(context.memory);',
    'elsewhere(context.memory.set);',
    'elsewhere({ context });',
    'elsewhere({ ...context });',
    'return context;',
    'const [c] = [context];',
    'let c; c = context;',
    'const { key, ...rest } = context;',
    "const name = 'memory'; const { [name]: m } = context;",
    "context[args.s].set('a', '');",
    "context.memory.set.call(null, 'a', '');",
    "context.valueOf().memory.set('a', '');",
    "context.memory.set(args.s, '');",
    "context.memory.set(args.s as 'a', '');",
    "const o = { key: args.s as 'a' }; context.memory.set(o.key, '');",
    "for (const key of Object.keys(args) as 'a'[]) context.memory.set(key, '');",
    "let key: 'a' | 'b' = 'a'; const flip = () => { key = 'b'; }; flip(); context.memory.set(key, '');",
    "const put = (c: C, key: 'a') => c.memory.set(key, ''); put(context, args.s as 'a');",
    "context.memory.set(...(['a', ''] as const));",
    "arguments[1].memory.set('a', '');",
    "eval('context');",
    'let f = (c: C) => {}; f = elsewhere; f(context);',
    'const o = { f: (c: C) => {} }; o.f = elsewhere; o.f(context);',
    'const f = (...all: unknown[]) => elsewhere(all); f(1, context);',
    'const f = (a: C, b?: C) => elsewhere(a); f(...[], context);',
    'function f(a = context) { elsewhere(a); } f();',
    'new Promise(context.memory.set);',
  ])('are unknown after %s', async (body) => {
    expect(await writes(body)).toBeUndefined();
  });

  it.each([
    'const wrap = <F>(f: F): F => f;\n/** Do it. */\nexport const t = wrap(() => {});',
    '/** Do it. */\nexport let t = () => {};',
    "/** Do it. */\nexport function t() { arguments[1].memory.set('a', ''); }",
  ])('are unknown for %s', async (tools) => {
    expect((await signatures(demo(tools))).t).not.toHaveProperty('writes');
  });
});

describe('a key that the skill cannot write', () => {
  const writing = (key: string, rest = ''): string =>
    `/** Do it. */\nexport function t(_: object, context) { context.memory.set('${key}', ''); ${rest} }`;
  const other = {
    'memory.yml': 'city: { type: text, writable_by: [other] }\n',
    'skills/other/skill.md': skill('import_tools: [t]', {}, 'Help.'),
    'skills/other/memory.yml': 'schema:\n  public:\n    z: { type: text }\n  private:\n    secret: { type: text }\n',
  };

  it.each(['aa', 'other.z', 'city', 'project.city', 'project.a'])('%s is an error', async (key) => {
    expect(await faults(demo(writing(key), other))).toEqual([`tool-cannot-write: '${key}'`]);
  });

  it.each([
    ['other.z', []],
    ['city', []],
    ['z', ["tool-cannot-read: 'z'"]],
    ['other.secret', ["tool-cannot-read: 'other.secret'"]],
  ])('is not the same as one that it cannot read: %s', async (key, expected) => {
    expect(await faults(demo(writing('a', `context.memory.get('${key}');`), other))).toEqual(expected);
  });

  it('is an error also where the context escapes', async () => {
    expect(await faults(demo(writing('aa', 'return context;')))).toEqual(["tool-cannot-write: 'aa'"]);
  });

  it('is checked for each skill that names a shared tool', async () => {
    const shared = { ...other, 'tools.ts': writing('z') };
    expect(await faults(demo('', shared))).toEqual([]);
    const both = { ...shared, 'skills/demo/skill.md': other['skills/other/skill.md'] };
    expect(await faults(demo('', both))).toEqual(["tool-cannot-write: 'z'"]);
  });
});
