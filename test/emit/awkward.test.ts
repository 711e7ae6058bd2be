import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { create, reopen } from '../../templates/runtime/session/index.js';
import { appFolder, generated, lintErrors, typeErrors } from '../support/output.js';
import { loaded } from '../support/project.js';

const NAMES = [
  ...'__proto__ constructor toString class default skill block types main done END_ a.b a_b a-b A_B #hash 1 01 1.5'.split(
    ' ',
  ),
  ...["it's", '"quoted"', '`tick`', '*/', '\x24{x}', 'back\\slash', 'two words', 'größe', '支払い', 'con', '*'],
];
const FOLDERS = [
  'pay',
  'Pay',
  'pay-bill',
  'pay_bill',
  'pay.bill',
  'class',
  '__proto__',
  '2fa',
  'überweisung',
  "it's",
  'machines',
];
const TEXT = 'Say \'a\' "b" `c` */ \x24{process.exit(1)} \\n </script> \u2028 \u202e $& @ts-ignore\n\tend';

const fence = (id: string, steps: object[]) => `:::ordered_block id=${id}\n${stringify({ steps })}:::\n`;

function project(): Record<string, string> {
  const steps = NAMES.flatMap((name, index) => [
    { id: name, collect: name, utterance: name, description: TEXT },
    { id: `run ${index}`, execute_tool: name, parameters: { [name]: TEXT } },
  ]);
  const literal = "*/ \x24{x} `it's`";
  const requires = `session.project.note != "${literal}"`;
  const front = stringify({
    name: TEXT,
    description: TEXT,
    tool_constraints: NAMES.map((name) => ({ [name]: { requires } })),
  });
  const entries = Object.fromEntries(NAMES.map((name) => [name, { type: 'text', description: TEXT }]));
  const blocks = ['main', 'Main', 'class', 'setup', 'a.b', 'a-b', '__proto__', '1'];
  return {
    'memory.yml': 'note: { type: text }',
    'agent.yml': stringify({ agent: { persona: TEXT }, rules: [TEXT] }),
    'responses.yml': stringify({
      responses: Object.fromEntries(NAMES.map((name) => [name, [TEXT.replace('{process.exit(1)}', '')]])),
    }),
    'skills/odd/skill.md': `---\n${front}---\n${fence('main', [...steps, { id: 'talk', instructions: TEXT }])}`,
    'skills/odd/memory.yml': stringify({ schema: { public: entries } }),
    ...Object.fromEntries(
      FOLDERS.map((folder) => [
        `skills/${folder}/skill.md`,
        `---\ndescription: Odd.\n---\n${blocks.map((id) => fence(id, [{ id: 'tell', instructions: `${folder} ${id}` }])).join('')}`,
      ]),
    ),
  };
}

describe('awkward names and text', () => {
  it('give code that passes tsc and the linter, in files that differ by more than case', async () => {
    const files = await generated(project());
    const folder = appFolder(files);
    expect(typeErrors(folder)).toBe('');
    // Here `__proto__` is an own property, which the linter cannot know.
    expect(lintErrors(folder, '--skip=suspicious/noProto')).toBe('');
    expect(new Set(Object.keys(files).map((path) => path.toLowerCase())).size).toBe(Object.keys(files).length);
  });

  it('stay what the author wrote, through a whole conversation', async () => {
    const runtime = await loaded(project());
    const calls: unknown[] = [];
    const tools = Object.fromEntries(
      NAMES.map((name) => [name, (args) => void calls.push([name, Object.entries(args)])]),
    );
    let session = create(runtime, {}, { tools });
    await session.start();
    await session.send({ type: 'activate', skill: 'odd' });

    for (const name of NAMES) {
      expect(session.view().step).toBe(name);
      expect(await session.send({ type: 'set', values: { [name]: TEXT } })).toMatchObject({ ok: true });
      session = reopen(runtime, {}, JSON.parse(JSON.stringify(session.snapshot())), { tools });
    }
    expect(calls).toEqual(NAMES.map((name) => [name, [[name, TEXT]]]));
    expect(new Map(Object.entries(session.memory.odd))).toEqual(new Map(NAMES.map((name) => [name, TEXT])));
    expect(session.view().instructions).toContain(TEXT);
    expect(runtime.persona).toBe(TEXT);

    for (const skill of FOLDERS) {
      await session.send({ type: 'activate', skill, block: '__proto__' });
      expect(session.view().instructions).toContain(`${skill} __proto__`);
    }
  });

  it('can be the target of a correction', async () => {
    const steps = [
      { id: 'a.b', collect: 'first', next: '#c' },
      { id: '#c', collect: 'second', next: '__proto__' },
      { id: '__proto__', collect: 'third' },
    ];
    const session = create(
      await loaded({ 'skills/odd/skill.md': `---\ndescription: Odd.\n---\n${fence('main', steps)}` }),
      {},
    );
    await session.start();
    await session.send({ type: 'activate', skill: 'odd', values: { first: 1, second: 2 } });
    const { events } = await session.send({ type: 'set', values: { first: 3 } });
    expect(events.filter(({ type }) => type === 'step_entered').map(({ step }) => step)).toEqual([
      'a.b',
      '#c',
      '__proto__',
    ]);
  });
});
