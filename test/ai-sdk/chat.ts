import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { expect, onTestFinished } from 'vitest';
import { generateTurn, type History, streamTurn, type Turn } from '../../templates/ai-sdk/index.js';
import { create, type Project } from '../../templates/runtime/session/index.js';
import { type Line, scriptedApi } from './server.js';

export const MODES = ['generate', 'stream'] as const;

/** A conversation through the real provider. Every turn must use up its script, and draw no objection. */
export async function openChat(project: Project, mode: string, tools: object = {}, sessionOptions: object = {}) {
  const api = await scriptedApi();
  onTestFinished(api.close);
  const model = createOpenAICompatible({ name: 'scripted', baseURL: api.url })('m');
  const session = create(project, {}, { tools, id: 'chat', ...sessionOptions });
  const chat = {
    api,
    model,
    session,
    history: [] as History,

    async turn(input: string | object, ...script: Line[]): Promise<Turn & { texts: (string | null)[] }> {
      api.script.push(...script);
      const given = typeof input === 'string' ? { message: input } : input;
      const options = { session, model, history: chat.history, settings: { maxRetries: 0 }, ...given };
      const turn = mode === 'stream' ? await streamed(project, options) : await generateTurn(project, options);
      chat.history = JSON.parse(JSON.stringify(turn.history));
      expect(chat.history).toStrictEqual(turn.history);
      expect(api.objections).toEqual([]);
      expect(api.script).toEqual([]);
      return { ...turn, texts: turn.replies.map(({ text }) => text) };
    },

    /** `ok` or the code, for each call in the history. */
    codes: (): string[] => chat.results().map(({ ok, code }) => (ok ? 'ok' : code)),
    results: () =>
      chat.history.flatMap(({ role, content }) =>
        role === 'tool' ? content.map(({ output }) => JSON.parse(output.value)) : [],
      ),
    /** The tools of the last request, by name. */
    offered: () =>
      Object.fromEntries((api.requests.at(-1).tools ?? []).map((tool) => [tool.function.name, tool.function])),
  };
  return chat;
}

async function streamed(project: Project, options): Promise<Turn> {
  const { replies, turn } = streamTurn(project, options);
  const seen = [];
  for await (const reply of replies) seen.push(reply);
  expect(seen).toEqual((await turn).replies);
  return turn;
}
