import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { root } from '../support/paths.js';
import { lowered, skill } from '../support/project.js';
import { tempFolder } from '../support/temp.js';
import { rulesIn } from './support.js';

const front = 'tool_constraints:\n  - pay: { requires: session.shop.agreed and session.shop.amount > 0 }';
const steps = [
  'id: ask, collect: amount, utterance: utter_ask',
  'id: agree, collect: agreed',
  'id: pay, execute_tool: pay',
];
const project = {
  'skills/shop/skill.md': skill(front, { main: steps }),
  'skills/shop/memory.yml': 'schema:\n  public:\n    amount: { type: int }\n    agreed: { type: bool }\n',
};
const rule = (name: string, demand: string): string => `- { name: ${name}, skill: shop, tool: pay, ${demand} }\n`;
const [HOLDS, BROKEN] = ['only_if: session.shop.agreed', 'after: [utter_ask]'];

describe('skillc verify', { timeout: 60_000 }, () => {
  it('prints the gates, each verdict with its conversation, and the assumptions', () => {
    const cwd = tempFolder({ ...project, 'guarantees.yml': rule('agreed', HOLDS) + rule('asked', BROKEN) });
    const { status, stdout } = skillc(['verify'], { cwd });
    expect(stdout).toMatchSnapshot();
    expect(status).toBe(1);
  });

  it('prints the gates without rules, and says that nothing was proved', () => {
    expect(skillc(['verify'], { cwd: tempFolder(project) })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("shop.agreed: the user's answer"),
      stderr: expect.stringContaining('Nothing was proved'),
    });
  });

  it("does not call it the user's answer where the model need not wait for one", () => {
    const waits = steps.with(1, 'id: agree, instructions: Ask., complete_when: session.shop.agreed');
    const cwd = tempFolder({
      ...project,
      'skills/shop/skill.md': skill(front, { main: [steps[0], 'id: look, execute_tool: look', ...waits.slice(1)] }),
      'skills/shop/memory.yml': project['skills/shop/memory.yml'].replace('bool', 'bool, llm_settable: true'),
      'guarantees.yml': rule('once', 'at_most_once: true, only_if: session.shop.amount > 5'),
    });
    const { stdout } = skillc(['verify'], { cwd });
    expect(stdout).toContain('shop.agreed: the model alone, at a step that waits for it; a tool (pay, look); the app');
    expect(stdout).toContain('No tool file shows all that `look` writes');
  });

  it('writes scenarios that replay, keeps files of the user, and removes its own once the rule holds', () => {
    const cwd = tempFolder({ ...project, 'guarantees.yml': rule('../asked', BROKEN), 'out/asked.test.yml': 'mine' });
    expect(skillc(['verify', '--out', 'out'], { cwd }).status).toBe(1);
    expect(skillc(['test', 'out/asked-2.test.yml'], { cwd }).status).toBe(0);

    writeFileSync(join(cwd, 'guarantees.yml'), rule('../asked', HOLDS));
    const { status, stdout } = skillc(['verify', '--out', 'out', '--format', 'json'], { cwd });
    expect([status, JSON.parse(stdout)]).toEqual([0, [{ name: '../asked', verdict: 'proved' }]]);
    expect(readdirSync(join(cwd, 'out'))).toEqual(['asked.test.yml']);
    expect(readFileSync(join(cwd, 'out/asked.test.yml'), 'utf8')).toBe('mine');
  });

  it('gives no verdict while a rule has an error', () => {
    const cwd = tempFolder({
      ...project,
      'guarantees.yml': rule('agreed', HOLDS) + rule('asked', 'after: [utter_aks]'),
    });
    expect(skillc(['verify', '--format', 'json'], { cwd })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/guarantees.yml:2.*Did you mean `utter_ask`/s),
    });
  });

  it.each(readdirSync(join(root, 'out-examples')).filter((name) => !name.includes('.')))(
    'proves the example %s',
    (name) => {
      const { status, stdout } = skillc(['verify', join(root, 'out-examples', name)]);
      expect(stdout).toMatch(/\n\d+ proved\.\n$/);
      expect(stdout).not.toContain('can never run');
      expect(status).toBe(0);
    },
  );
});

describe('guarantees.yml', () => {
  it.each([
    ['unknown-skill', rule('a', HOLDS).replace('skill: shop', 'skill: shpo')],
    ['unknown-in-rule', rule('a', HOLDS).replace('tool: pay', 'tool: pya')],
    ['unknown-entry', rule('a', 'only_if: not session.shop.agred')],
    ['unknown-key', rule('a', `${HOLDS}, at_most_one: true`)],
    ['missing-key', '- { name: a, skill: shop, at_most_once: true }'],
    ['empty-rule', rule('a', 'at_most_once: false')],
    ['wrong-shape', rule('a', `${HOLDS}, after: `)],
    ['wrong-shape', rule('a', `${BROKEN}, only_if: `)],
    ['wrong-shape', 'name: a'],
    ['duplicate-name', rule('a', HOLDS) + rule('a', BROKEN)],
  ])('%s: %s', async (code, text) => {
    await expect(rulesIn(await lowered(project), text)).rejects.toThrow(code);
  });

  it('is read alike with a byte-order mark, carriage returns, `yes`, and one name for a list', async () => {
    const text = '\uFEFF- name: a\r\n  skill: shop\r\n  tool: pay\r\n  after: utter_ask\r\n  at_most_once: yes\r\n';
    expect(await rulesIn(await lowered(project), text)).toMatchObject([
      { after: [{ name: 'utter_ask' }], atMostOnce: true },
    ]);
  });
});
