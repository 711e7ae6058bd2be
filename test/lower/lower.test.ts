import { expect, it } from 'vitest';
import { analyze } from '../../src/index.js';
import { demo, found, sample } from '../parse/project.js';

it('infers entries from their uses', async () => {
  const { entries } = await demo({
    front: 'requires: session.demo.gated',
    prose:
      "if: session.demo.n > 1 and session.demo.s in ['a'] and session.demo.mixed == 1 and session.project.shared\nHi.",
    steps: '- { id: a, set_memory: { mixed: x, flag: true, shared: null } }',
  });
  expect([...entries.values()].map(({ name, type, settable }) => `${name} ${type} ${settable}`).sort()).toEqual([
    'flag bool true',
    'gated any false',
    'mixed any true',
    'n float true',
    's text true',
  ]);
});

it('makes every next explicit, and keeps numeric ids as written', async () => {
  const { blocks } = await demo({
    steps: '- { id: 1.10, action: action_listen }\n- { id: __proto__, execute_tool: hangup }\n- id: END',
  });
  const steps = [...blocks.get('main').steps.values()].map(({ id, kind, next }) => [
    id,
    kind,
    next.map((it) => it.target),
  ]);
  expect(steps).toEqual([
    ['1.10', 'listen', ['__proto__']],
    ['__proto__', 'hangup', []],
  ]);
});

it('resolves responses, payloads and preconditions for each skill', async () => {
  const skill = (await analyze(sample)).project.skills.get('demo');
  const [variant] = skill.responses.get('utter_ask').variants;
  expect(variant.text).toMatchObject(['Refund it, ', { entry: { scope: 'project', name: 'name' } }, '?']);
  expect(variant.buttons[0].write).toMatchObject({ entry: { name: 'agreed' }, value: true });
  expect(skill.precondition.resolveWith.name).toBe('sign_in');
  expect(skill.tools.get('refund').requires.text).toBe(
    'session.demo.agreed == True and 0 < session.demo.amount <= 500',
  );
});

it('reports every mistake at once, and each once', async () => {
  const steps = `- { id: a, colect: x, next: b }
- { id: b, collect: nope, next: [{ if: session.demo.n == 'x', then: c }, { else: a }] }`;
  expect(await found({ front: 'hiden: true', steps, memory: 'n: { type: int }' })).toEqual([
    'unknown-key hiden',
    'unknown-key colect',
    'unknown-entry nope',
    "impossible-comparison 'x'",
    'unknown-step c',
  ]);
});

it('reports no use of what a broken file may declare', async () => {
  const broken = await found({ steps: '- { id: a, collect: x, utterance: u }', memory: 'x: [', responses: 'u: [' });
  expect(broken.map((it) => it.split(' ')[0])).toEqual(['yaml-syntax', 'yaml-syntax']);
});

it('gives the same result through a cache', async () => {
  const cache = new Map();
  const edited = sample.map(({ path, text }) => ({ path, text: text.replace('agreed: {', 'agred: {') }));
  for (const sources of [sample, edited, edited, sample]) {
    expect(await analyze(sources, { cache })).toEqual(await analyze(sources));
  }
});

it('lowers again only the skills that an edit touches', async () => {
  const cache = new Map();
  const build = async (from: string, to: string) => {
    const sources = sample.map(({ path, text }) => ({ path, text: text.replace(from, to) }));
    const result = await analyze(sources, { cache });
    expect(result).toEqual(await analyze(sources));
    return result.project?.skills;
  };
  const [before, after] = [await build('', ''), await build('Be kind', 'Be brief')];
  expect(after.get('sign_in')).toBe(before.get('sign_in'));
  await build('seed: true', 'pii: true');
  await build('Bye.', 'Bye, {nobody}.');
  await build('satisfied_when: session', 'satisfied_when: not session');
});
