import { expect, it } from 'vitest';
import { playScenarios, type Subject, watchCoverage } from '../../src/scenario/index.js';
import { skill } from '../support/project.js';
import { refund, scenario, subjectOf } from './refund.js';

async function missed(subject: Subject, text: string): Promise<string[]> {
  const coverage = watchCoverage(subject);
  expect((await playScenarios(coverage.subject, text)).failures).toEqual([]);
  return coverage.spots().flatMap(({ label, reached }) => (reached ? [] : label));
}

const refunding = (reason: string) =>
  scenario([`activate: { skill: refund, values: { order_id: A7, reason: ${reason} } }`]);

it('tells apart two branches to one step', async () => {
  expect(await missed(refund, refunding('late') + refunding('unwanted'))).toEqual([
    "refund/main/ask_reason: if session.refund.reason == 'faulty' then pay_back",
  ]);
  expect(await missed(refund, ['late', 'unwanted', 'faulty'].map(refunding).join(''))).toEqual([]);
});

it('counts no branch of a step that still waits, or that was cancelled', async () => {
  const labels = await missed(
    refund,
    scenario(['activate: { skill: refund, values: { order_id: A7 } }', 'cancel: true']),
  );
  expect(labels.filter((label) => label.includes('ask_reason:'))).toHaveLength(3);
  expect(labels.filter((label) => !label.includes(':'))).toEqual(['refund/main/decline', 'refund/main/pay_back']);
});

const next = (target: string) => `next: [{ if: session.project.n > 5, then: END }, { else: ${target} }]`;
const forked = await subjectOf({
  'memory.yml': 'n: { type: int }',
  'skills/a/skill.md': skill('', {
    main: [`id: step.one, noop: true, ${next('two')}`, `id: two, noop: true, ${next('END')}`],
  }),
});

it('tells apart one condition in two steps, and branches to END', async () => {
  expect(await missed(forked, '- { name: a, memory: { project.n: 9 }, steps: [activate: a] }')).toEqual([
    'a/main/step.one: else two',
    'a/main/two',
    'a/main/two: if session.project.n > 5 then END',
    'a/main/two: else END',
  ]);
});

it('counts no branch where the condition is unanswerable', async () => {
  expect(await missed(forked, '- { name: a, steps: [activate: a] }')).toHaveLength(5);
});
