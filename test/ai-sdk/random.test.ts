import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fakeTools } from '../../src/scenario/fakes.js';
import { generateTurn, type History } from '../../templates/ai-sdk/index.js';
import { create, type Project } from '../../templates/runtime/session/index.js';
import { loaded } from '../support/project.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';
import { bank } from './bank.js';
import { openChat } from './chat.js';
import { activate, type Line, set } from './server.js';

function lines(project: Project): fc.Arbitrary<Line> {
  const skills = [...project.skills.values()];
  const oneOf = (names: string[]) => fc.constantFrom('unknown', ...names);
  const entry = oneOf(skills.flatMap(({ collects }) => [...collects]));
  const call = fc.oneof(
    oneOf(skills.map(({ id }) => id)).map((id) => activate(id)),
    fc.tuple(entry, fc.constantFrom('x', 5, true, null)).map(([key, value]) => set({ [key]: value })),
    oneOf(skills.flatMap(({ openBlocks = [] }) => openBlocks)).map((block) => ['enter', { block }]),
    oneOf(skills.flatMap(({ tools = {} }) => Object.keys(tools))).map((tool) => [tool]),
    fc.constantFrom(['advance'], ['retry'], ['complete'], ['cancel'], ['confirm', { yes: true }], ['set', '{']),
  );
  const text = fc.constantFrom('', 'Well.');
  return fc.oneof(
    { weight: 6, arbitrary: fc.record({ text, calls: fc.array(call, { maxLength: 4 }) }) },
    { weight: 1, arbitrary: fc.constantFrom({ status: 500 }, { text: 'We', finish: 'length' }) },
  );
}

/** Whatever the model sends, the user gets each response in order and some reply, and providers take the history. */
async function playAtRandom(project: Project, conversations: number): Promise<void> {
  const { api, model } = await openChat(project, 'generate', fakeTools(project));
  const scripts = fc.sample(fc.array(lines(project), { minLength: 30, maxLength: 30 }), {
    seed: 4,
    numRuns: conversations,
  });
  for (const script of scripts) {
    api.script.splice(0, api.script.length, ...script, ...Array(3).fill({ text: 'That is all.' }));
    const options = { session: create(project, {}, { tools: fakeTools(project) }), model, settings: { maxRetries: 0 } };
    let history: History = (await generateTurn(project, options)).history;
    let button: string | undefined;
    while (api.script.length > 3 && options.session.view().waiting !== 'ended') {
      const input = button === undefined ? { message: 'Hm.' } : { button };
      const { replies, events, ...turn } = await generateTurn(project, {
        ...options,
        ...input,
        history,
        rephrase: false,
      });
      const said = events.flatMap((event) => (event.type === 'said' ? [event.text] : []));
      expect(replies.slice(0, said.length).map(({ text }) => text)).toEqual(said);
      expect(replies.length > 0 || options.session.view().waiting === 'ended').toBe(true);
      history = turn.history;
      button = button === undefined ? replies.flatMap(({ buttons }) => buttons)[0]?.payload : undefined;
    }
  }
  expect(api.objections).toEqual([]);
}

it('holds up under a model that sends anything', () => playAtRandom(bank, 20));

describeShared('a model that sends anything, on the projects of others', () => {
  const folders = readdirSync(shared('corpus'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const paths = ['conformance/library', 'conformance/lifecycle', ...folders.map(({ name }) => `corpus/${name}`)];
  it.each(paths)('%s', async (path) => playAtRandom(await loaded(readSources(shared(path))), 2));
});
