import { describe, expect, it } from 'vitest';
import { mismatch } from '../../templates/runtime/rules/schema.js';
import { appFolder } from '../support/output.js';
import { tempFolder } from '../support/temp.js';
import { analyzeAt, demo, faults, NUMBER, object, STRING, signatures, signaturesIn } from './support.js';

const taking = (type: string, above = ''): string => `${above}\n/** Do it. */\nexport function t(args: ${type}) {}\n`;
const field = (type: string, above = ''): string => taking(`{ x: ${type} }`, above);
const NULL = { type: 'null' };

describe('the schema of a field', () => {
  it.each<[string, object, string?]>([
    ['string', STRING],
    ['boolean', { type: 'boolean' }],
    ['true', { type: 'boolean', enum: [true] }],
    ["'low' | 'high'", { type: 'string', enum: ['low', 'high'] }],
    ['7 | -8', { type: 'number', enum: [7, -8] }],
    ["'all' | number | null", { anyOf: [{ type: 'string', enum: ['all'] }, NUMBER, NULL] }],
    ["'aa' | (string & {})", STRING],
    ['Speed', { type: 'string', enum: ['slow', 'fast'] }, "enum Speed { Slow = 'slow', Fast = 'fast' }"],
    ['(typeof SIZES)[number]', { type: 'string', enum: ['s', 'm'] }, "const SIZES = ['s', 'm'] as const;"],
    ["string & { __brand: 'Iban' }", STRING],
    ['readonly string[]', { type: 'array', items: STRING }],
    ['[string, number?]', { type: 'array', prefixItems: [STRING, NUMBER], minItems: 1, maxItems: 2 }],
    ['[string, ...number[]]', { type: 'array', prefixItems: [STRING], minItems: 1, items: NUMBER }],
    ['Record<string, number>', { type: 'object', properties: {}, additionalProperties: NUMBER }],
    ["Record<'p' | 'q', number>", object({ p: NUMBER, q: NUMBER })],
    ['{ p: string } & { q?: number }', object({ p: STRING, q: NUMBER }, ['p'])],
    ['{ p: string | undefined; q?: never }', object({ p: STRING }, [])],
    ["Pick<Big, 'id'>", object({ id: STRING }), 'interface Big { id: string; photo: Buffer; at: Date }'],
    [
      'Child',
      object({ q: NUMBER, p: STRING }),
      'interface Base<T> { p: T }\ninterface Child extends Base<string> { q: number }',
    ],
    ['Parameters<typeof f>[0]', STRING, 'declare function f(id: string, signal: AbortSignal): Promise<Response>;'],
    ['unknown', {}],
    ['any', {}],
    ['object', { type: 'object', properties: {}, additionalProperties: {} }],
    ['Json', {}, "import type { Json } from '../../generated/index.js';"],
    ["Memory['demo']['a']", { anyOf: [STRING, NULL] }, "import type { Memory } from '../../generated/types.js';"],
  ])('%s', async (type, schema, above) => {
    const { t } = await signatures(demo(field(type, above)));
    expect(t?.parameters).toEqual(object({ x: schema }));
  });

  it('keeps names that JavaScript objects have of their own', async () => {
    const { t } = await signatures(demo(taking('{ __proto__: string; constructor: string; "a b": string }')));
    expect(Object.keys(t?.parameters.properties ?? {})).toEqual(['__proto__', 'constructor', 'a b']);
  });

  it('puts a type that holds itself under $defs', async () => {
    const { t } = await signatures(demo(taking('Part', 'interface Part { name: string; parts?: Part[] }')));
    const part = object({ name: STRING, parts: { type: 'array', items: { $ref: '#/$defs/Part' } } }, ['name']);
    expect(t?.parameters).toEqual({ ...part, $defs: { Part: part } });
  });

  it('names such a type after its field if it has no name', async () => {
    const { t } = await signatures(demo(field('Nested', 'type Nested = string | Nested[];')));
    const nested = { anyOf: [STRING, { $ref: '#/$defs/X' }] };
    expect(t?.parameters).toEqual({ ...object({ x: nested }), $defs: { X: { type: 'array', items: nested } } });
  });

  it("can be a type of Node's, given a reference to those", async () => {
    const above = `/// <reference types="node" />\nimport type { UUID } from 'node:crypto';`;
    const { t } = signaturesIn(await analyzeAt(appFolder(demo(field('UUID', above)))));
    expect(t?.parameters.properties?.x).toEqual({ type: 'string', pattern: '^[^-]*-[^-]*-[^-]*-[^-]*-.*$' });
  });

  it('has the description of a Zod schema that is shared, split over lines or given by `meta`', async () => {
    const above = `import { z } from 'zod';
      const id = z.string().describe('The ' + 'id.');
      const Args = z.object({ id, other: id.optional(), day: z.string().meta({ description: 'The day.' }) });`;
    const { t } = signaturesIn(await analyzeAt(appFolder(demo(taking('z.infer<typeof Args>', above)))));
    expect(t?.parameters.properties).toMatchObject({
      id: { description: 'The id.' },
      other: { description: 'The id.' },
      day: { description: 'The day.' },
    });
  });

  it('is inferred by Zod, with its descriptions', async () => {
    const tools = taking(
      'z.infer<typeof Order>',
      `import { randomUUID } from 'node:crypto';
      import { z } from 'zod';
      const Line = z.object({ sku: z.string().brand<'Sku'>() });
      const Order = z.object({
        /** The order. */
        id: z.string().default(process.env.ID ?? randomUUID()).refine((id) => new URL(id)),
        speed: z.enum(['standard', 'rush']).describe('How fast.').optional(),
        lines: z.array(Line),
      });`,
    );
    const { t } = signaturesIn(await analyzeAt(appFolder(demo(tools))));
    const properties = {
      id: { ...STRING, description: 'The order.' },
      speed: { type: 'string', enum: ['standard', 'rush'], description: 'How fast.' },
      lines: { type: 'array', items: object({ sku: STRING }) },
    };
    expect(t?.parameters).toEqual(object(properties, ['id', 'lines']));
  });
});

describe('a template literal type', () => {
  it.each([
    ['card_#{string}', ['card_', 'card_1'], ['my_card_1', 'card']],
    ['#{string}@#{string}.#{string}', ['a.b@c.co.uk'], ['a.b@c', 'a@cxd']],
    ['#{number}-#{bigint}', ['1.5-20', '2027-01'], ['1-2.5', 'a-1', '1-']],
    ['(#{string}]#{string}::#{string})+', ['(a]b:c::d)+'], ['(a]b:c)+', 'a]b::c))']],
    ['#{string}-#{string}-#{string}-#{string}--#{string}.pdf', ['a-b-c-d--e.pdf'], ['-'.repeat(100_000)]],
  ])('%s is a pattern', async (type, takes, refuses) => {
    const { t } = await signatures(demo(field(`\`${type.replaceAll('#', '$')}\``)));
    expect([...takes, ...refuses].filter((x) => !mismatch(t.parameters, { x }, 'args'))).toEqual(takes);
    // As JSON Schema reads it.
    expect(takes[0]).toMatch(new RegExp(t.parameters.properties.x.pattern, 'u'));
  });
});

describe('a type that JSON cannot carry', () => {
  it.each([
    ['Date', 'args.x', 'Date'],
    ['{ at: Date[] }', 'args.x.at[]', 'Date'],
    ['Map<string, string>', 'args.x', 'Map<string, string>'],
    ['bigint | string', 'args.x', 'bigint'],
    ['symbol', 'args.x', 'symbol'],
    ['() => void', 'args.x', '() => void'],
    ['Promise<string>', 'args.x', 'Promise<string>'],
    ['Money', 'args.x', 'Money'],
    ['Error', 'args.x', 'Error'],
    ['Record<string, Uint8Array>', 'args.x[…]', 'Uint8Array<ArrayBufferLike>'],
  ])('%s is named', async (type, path, name) => {
    const { diagnostics } = await analyzeAt(tempFolder(demo(field(type, 'class Money { cents = 0 }'))));
    expect(diagnostics.map(({ message }) => message)).toEqual([
      `\`${path}\` is of type \`${name}\`, which JSON cannot carry.`,
    ]);
  });

  it('is shown in the file that declares it', async () => {
    const files = { 'lib/card.ts': 'export interface Card {\n  until: Date;\n}\n' };
    const tools = taking('Card', "import type { Card } from '../../lib/card.js';");
    const { diagnostics } = await analyzeAt(tempFolder(demo(tools, files)));
    expect(diagnostics).toMatchObject([{ code: 'not-json', file: 'lib/card.ts', line: 2 }]);
  });
});

describe('a type that does not resolve is an error, never `any`', () => {
  const gone = "import type { Gone } from './gone.js';";
  it.each([
    ['Gone', ''],
    ['Gone', gone],
    ['{ x: Gone[] | null }', gone],
    ['Partial<Gone>', gone],
    ["Pick<Gone, 'id'>", ''],
    ["{ x: Omit<Gone, 'id'> }", gone],
    ['{ x: keyof Gone }', ''],
    ['{ [key: string]: Readonly<Omit<Gone, 1>> }', ''],
    ['Child', 'interface Child extends Gone { id: string }'],
    ['{ id: string } & Gone', ''],
    ["{ x: Big['x'] }", "interface Big { x: Omit<Gone, 'id'> }"],
    ['{ x: typeof Gone }', ''],
    ['{ x: Gone }', "import type { Gone } from '../../generated/types.js';"],
    ['{}, context: Gone', gone],
  ])('%s after "%s"', async (type, above) => {
    expect(await faults(demo(taking(type, above)))).toEqual(['unresolved-type: Gone']);
  });

  it.each([
    "export const t: Tool<'demo', Omit<Gone, 'id'>> = () => {};",
    "export const t = ((args) => args) satisfies Tool<'demo', Omit<Gone, 'id'>>;",
    "export const t = traced((args: Omit<Gone, 'id'>) => args);",
  ])('%s', async (tool) => {
    const above =
      "import type { Tool } from '../../generated/types.js';\nconst traced = <F>(f: F): F => f;\n/** Do it. */\n";
    expect(await faults(demo(above + tool))).toEqual(['unresolved-type: Gone']);
  });

  it('names a package that is not installed', async () => {
    const tools = taking('z.infer<typeof A>', "import { z } from 'zod';\nconst A = z.object({});");
    const { diagnostics } = await analyzeAt(tempFolder(demo(tools)));
    expect(diagnostics).toMatchObject([{ code: 'unresolved-type', message: expect.stringContaining('from `zod`') }]);
  });

  it('is found inside a Zod object', async () => {
    const above =
      "import { z } from 'zod';\nimport { Gone } from './gone.js';\nconst A = z.object({ x: z.array(Gone) });";
    const { diagnostics } = await analyzeAt(appFolder(demo(taking('z.infer<typeof A>', above))));
    expect(diagnostics).toMatchObject([{ code: 'unresolved-type', message: expect.stringContaining('`Gone`') }]);
  });

  it('does not matter outside the signature', async () => {
    const tools = `import { bank } from 'not-installed';
      import os from 'node:os';
      export const EOL = os.EOL;
      export const BASE = process.env.BASE;
      export const client = new bank.Client();
      /** Do it. */
      export const t = (args: { id: string }): Promise<Response> => bank.lock(args.id);`;
    expect(await signatures(demo(tools))).toEqual({
      t: expect.objectContaining({ parameters: object({ id: STRING }) }),
    });
  });
});

it('refuses a type that doubles at each level', async () => {
  const levels = Array.from({ length: 40 }, (_, n) => `interface L${n} { a: L${n + 1}; b: L${n + 1} }`).join('\n');
  expect(await faults(demo(taking('L0', `${levels}\ntype L40 = string;`)))).toEqual(['signature-too-large: args: L0']);
});
