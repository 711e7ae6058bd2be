import { expect, it } from 'vitest';
import { diff } from '../../src/diff/index.js';
import { fits } from '../../templates/runtime/rules/writes.js';
import { skillc } from '../support/cli.js';
import { lowered, skill } from '../support/project.js';
import { tempFolder } from '../support/temp.js';

const ASK = 'id: ask, collect: amount';
const PAY = 'id: pay, execute_tool: pay';
const files = (steps: string[], front = '', amount = 'type: int') => ({
  'skills/s/skill.md': skill(front, { main: steps }),
  'skills/s/memory.yml': `schema: { public: { amount: { ${amount} } } }`,
});
const guarded = (rules: string) => files([ASK, PAY], `tool_constraints: [{ pay: { ${rules} } }]`);
const run = (old, next, ...options: string[]) => skillc(['diff', tempFolder(old), tempFolder(next), ...options]);

it('lists the waiting steps past a change, with the reason, and exits 1', () => {
  const { status, stdout } = run(
    files([ASK, PAY]),
    files([ASK, 'id: warn, action: utter_warn', PAY], '', 'type: text'),
  );
  expect(status).toBe(1);
  expect(stdout).toBe(`Saved conversations that wait at these steps could not resume:

  In \`s/main\`, the step \`warn\` now comes where \`pay\` did.
    s/main/pay

Saved conversations that hold these values could not resume, wherever they wait:

  The value of \`s.amount\` may no longer fit its type.
    was: int
    now: text

Let these conversations finish on the old version, or restore them with \`onConflict\`.
`);
});

it('lists a changed gate and a removed confirmation, and exits 0', () => {
  const old = guarded('requires: session.s.amount < 100, requires_confirmation: true');
  const { status, stdout } = run(old, guarded('requires: session.s.amount < 900'));
  expect(status).toBe(0);
  expect(stdout).toBe(`To review:

  Changed the gate of \`s.pay\`.
    was: session.s.amount < 100
    now: session.s.amount < 900

  Removed the confirmation of \`s.pay\`.
    was: asks in the model's words

Every saved conversation can resume.
`);
});

it('finds nothing in a respelled gate, a new confirmation and a step ahead of every wait', () => {
  const front = 'tool_constraints: [{ pay: { requires: (memory.s.amount), requires_confirmation: true } }]';
  const next = files([ASK, PAY, 'id: bye, action: utter_bye'], front);
  const { status, stdout } = run(guarded('requires: session.s.amount'), next, '--format', 'json');
  expect([status, JSON.parse(stdout)]).toEqual([0, { resumes: true, stranded: [], misfits: [], safeguards: [] }]);
});

it('finds nothing in a checkout with CRLF and a byte order mark', () => {
  const old = guarded('requires: session.s.amount');
  const next = Object.entries(old).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  expect(run(old, Object.fromEntries(next)).stdout).toBe('Every saved conversation can resume.\n');
});

it('says which project has errors, and takes a missing folder for wrong usage', () => {
  const broken = run(files([ASK]), files([`${ASK}, next: nowhere`]));
  expect([broken.status, broken.stderr]).toEqual([1, expect.stringContaining('The new project has 1 error.')]);
  expect(skillc(['diff', 'nowhere', 'nowhere']).status).toBe(2);
});

it('reports a type exactly when restoring would refuse one of its values', async () => {
  const types = [
    'text',
    'bool',
    'int',
    'float',
    'list',
    'json',
    'any',
    'any, enum_values: [true, false, 1]',
    'categorical, enum_values: [a]',
    'categorical, enum_values: [a, b]',
  ];
  const values = ['a', 'b', 'c', true, false, 1, 2, 0.5, [1], { a: 1 }];
  const projects = await Promise.all(types.map((type) => lowered(files([ASK], '', `type: ${type}`))));
  const entry = (project) => project.skills.get('s').entries.get('amount');
  for (const old of projects) {
    for (const next of projects) {
      expect(diff(old, next).resumes).toBe(
        values.every((value) => !fits(entry(old), value) || fits(entry(next), value)),
      );
    }
  }
});

it("reports a skill's new `requires`", async () => {
  const { stranded } = diff(await lowered(files([ASK])), await lowered(files([ASK], 'requires: session.s.amount')));
  expect(stranded).toMatchObject([{ step: 'ask', change: { reason: 'requires_unmet' } }]);
});

it('takes a block with more paths than could ever be listed', async () => {
  const steps = Array.from({ length: 400 }, (_, at) => {
    const to = (ahead: number) => (at + ahead < 400 ? `s${at + ahead}` : 'END');
    return `id: s${at}, instructions: Talk., next: [{ if: session.s.amount == 1, then: s0 }, { if: session.s.amount == 2, then: ${to(2)} }, { else: ${to(1)} }]`;
  });
  const changed = steps.with(300, steps[300].replace('Talk.', 'Talk., complete_when: session.s.amount'));
  const { stranded } = diff(await lowered(files(steps)), await lowered(files(changed)));
  expect(stranded.map(({ step }) => step)).toEqual(Array.from({ length: 100 }, (_, at) => `s${300 + at}`));
});
