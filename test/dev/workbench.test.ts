import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { createWorkbench } from '../../src/dev/index.js';
import { analyze } from '../../src/index.js';
import { skill, toSources } from '../support/project.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';
import { bank, PAY } from './support.js';

async function open(files = bank) {
  const workbench = createWorkbench('test', (_, text) => text);
  const edit = async (changed) => workbench.update(await analyze(toSources(changed)));
  await edit(files);
  const { play, save, status, diagram } = workbench.handlers;
  return { edit, play, status, diagram, save: async (script) => parse((await save({ name: 'it', script })).file)[0] };
}

const move = (step, tools = {}) => ({ step, outcomes: Object.entries(tools).map(([tool, fake]) => ({ tool, fake })) });
const scriptOf = (...moves) => ({ memory: {}, moves: [move(undefined), ...moves] });
const begin = move({ activate: { skill: 'pay', values: { speed: 'fast' } } });
const cleared = move({ set: { amount: 5 } }, { screen: { sets: { cleared: true } } });

it('stops at a tool without an outcome, and shows nothing of what would follow', async () => {
  const { play, save } = await open();
  const script = scriptOf(begin, move({ set: { amount: 5 } }), move({ cancel: true }));
  const { open: call, turns, view, memory } = await play(script);
  expect(call).toMatchObject({ tool: 'screen', likely: [{ key: 'pay.cleared' }] });
  expect(turns).toHaveLength(3);
  expect(turns[2].events.filter(({ type }) => type.startsWith('tool'))).toEqual([]);
  expect(view.step).toBe('screen');
  expect(memory).toEqual({ 'pay.speed': 'fast', 'pay.amount': 5 });
  await expect(save(script)).rejects.toThrow('Choose what `screen` does');
});

it('records refusals, each outcome in turn, and the starting memory', async () => {
  const { save } = await open();
  const { moves } = scriptOf(
    begin,
    move({ call: 'send_money' }),
    move({ set: { amount: 5 } }, { screen: { throws: 'down' } }),
    move({ retry: true }, { screen: { sets: { cleared: true } } }),
    move({ message: 'yes' }),
    move({ confirm: true }, { send_money: {} }),
  );
  const scenario = await save({ memory: { 'project.customer_id': 'c1' }, moves });
  expect(scenario.memory).toEqual({ 'project.customer_id': 'c1' });
  expect(scenario.tools).toEqual({ screen: [{ throws: 'down' }, { sets: { cleared: true } }] });
  expect(scenario.steps[1].expect).toEqual({ refused: 'out_of_order' });
  expect(scenario.steps[5].expect).toEqual({ called: [{ send_money: { amount: 5 } }], at: null, waiting: 'idle' });
});

it('asks for, and records, the outcome of a validator', async () => {
  const { play, save } = await open({
    'skills/a/skill.md': skill('import_tools: [run_after_setting_pin]', { main: ['id: ask, collect: pin'] }),
  });
  const script = (tools) => scriptOf(move({ activate: 'a' }), move({ set: { pin: '1' } }, tools));
  expect(await play(script({}))).toMatchObject({
    open: { tool: 'run_after_setting_pin' },
    turns: [{}, {}, { refusal: undefined }],
  });
  const { steps } = await save(script({ run_after_setting_pin: { returns: { error: 'too short' } } }));
  expect(steps[1].expect).toEqual({ refused: 'invalid_value' });
});

it.each([
  ['> 1000', '> 1', undefined, 4],
  ['{ else: send }', '{ else: END }', 'Before, it led to pay/main/send. Now it led to no active skill.', 3],
  ['execute_tool: screen', 'execute_tool: vet', 'Before, it ran screen. Now it ran vet.', 3],
  ['name: Pay', 'hidden: true', 'Before, it was accepted. Now it was refused as not_available.', 2],
])('replays after %s becomes %s', async (before, after, drift, length) => {
  const { play, edit } = await open();
  const { turns } = await play(scriptOf(begin, cleared, move({ message: 'yes' })));
  await edit({ ...bank, [PAY]: bank[PAY].replace(before, after) });
  const replayed = await play({ memory: {}, moves: turns.map((turn) => turn.move) });
  expect([replayed.drift, replayed.turns.length]).toEqual([drift, length]);
});

it('leaves out a starting value that no longer fits, and says so', async () => {
  const { play } = await open();
  const { dropped, memory } = await play({ ...scriptOf(), memory: { 'project.gone': 1, 'project.customer_id': 'c' } });
  expect(dropped).toEqual([expect.stringContaining('project.gone')]);
  expect(memory).toEqual({ 'project.customer_id': 'c' });
});

it('plays the last good version while there are errors, but does not save', async () => {
  const { play, edit, save, status } = await open();
  await edit({ ...bank, [PAY]: bank[PAY].replace('then: warn', 'then: nowhere') });
  expect((await status({})).diagnostics).toContainEqual(expect.objectContaining({ severity: 'error' }));
  expect((await play(scriptOf(begin))).view.step).toBe('ask_amount');
  await expect(save(scriptOf(begin))).rejects.toThrow('has errors');
});

describeShared('on the corpus', () => {
  const names = readdirSync(shared('corpus'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  it.each(names.map(({ name }) => name))('a tour of %s is saved as a scenario that passes', async (name) => {
    const { play, save, status } = await open(readSources(shared('corpus', name)));
    const script = scriptOf();
    const settle = async () => {
      for (let now = await play(script); now.open; now = await play(script)) {
        script.moves.at(-1).outcomes.push({ tool: now.open.tool, fake: { returns: script.moves.length } });
      }
    };
    await settle();
    for (const { id, tools, entries } of (await status({})).outline.skills) {
      const sets = entries.map((entry) => ({ set: { [entry.name]: entry.schema.enum?.[0] ?? 'true' } }));
      const calls = tools.flatMap((tool) => [{ call: tool.name }, { message: 'yes' }, { confirm: true }]);
      for (const step of [{ activate: id }, ...sets, ...calls, { advance: true }]) {
        script.moves.push(move(step));
        await settle();
      }
    }
    expect((await save(script)).steps.length).toBeGreaterThanOrEqual(script.moves.length - 1);
  });
});
