import assert from 'node:assert/strict';
import { join } from 'node:path';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, jsonSchema } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { findProject } from '../../../src/cli/folder.js';
import { analyzeFolder } from '../../../src/cli/open.js';
import { importTools } from '../../../src/cli/run/tool-files.js';
import { load } from '../../../src/load/index.js';
import { fakeTools } from '../../../src/scenario/fakes.js';
import { generateTurn, type History } from '../../../templates/ai-sdk/index.js';
import { create } from '../../../templates/runtime/session/index.js';
import { VISIT } from '../../ai-sdk/clinic.js';
import { scriptedApi } from '../../ai-sdk/server.js';
import { root } from '../../support/paths.js';
import { loaded } from '../../support/project.js';
import { type Bench, compare, type Row } from '../harness.js';
import { tenStepProject } from '../skills.js';

const SIZES = [
  [1, 0],
  [30, 20],
  [1000, 20],
  [30, 1000],
];

export default async function ({ report }: Bench): Promise<void> {
  report(await modelCalls());
  for (const [skills, turns] of SIZES) report(await turnTime(skills, turns));
}

/**
 * The clinic's scripted conversation. The baseline is counted from the same script: a plain tool loop calls the model
 * for each batch of calls and once more for each reply, and a button is a message that it answers with a `set`.
 */
async function modelCalls(): Promise<Row> {
  const folder = findProject(join(root, 'out-examples/clinic'));
  const { project: lowered } = await analyzeFolder(folder);
  const project = await load(lowered);
  const session = create(project, await importTools({ folder, project: lowered }));
  const api = await scriptedApi(VISIT.flatMap(({ model }) => model));
  const model = createOpenAICompatible({ name: 'scripted', baseURL: api.url })('m');
  try {
    let turn = await generateTurn(project, { session, model });
    for (const { user } of VISIT) {
      const button = turn.replies.flatMap(({ buttons }) => buttons).find(({ title }) => title === user);
      const input = button ? { button: button.payload } : { message: user };
      turn = await generateTurn(project, { ...input, session, model, history: turn.history });
      assert.equal(turn.failure, undefined);
    }
    assert.equal(session.memory.appointment.booked, true);
  } finally {
    api.close();
  }
  const batches = VISIT.map(({ model }) => (model.length === 0 ? 1 : model.filter(({ calls }) => calls).length));
  const baseline = batches.reduce((sum, count) => sum + count + 1, 0);
  return { name: `Model calls, clinic, ${VISIT.length} turns`, subject: api.requests.length, baseline, unit: 'calls' };
}

const SET = { toolCallId: 'c', toolName: 'set', input: '{"values":{"cause":"fire"}}' };

function pastTurn(at: number): History {
  const call = { toolCallId: `c${at}`, toolName: 'set' };
  return [
    { role: 'user', content: `This is message number ${at}, about the damage.` },
    { role: 'assistant', content: [{ type: 'tool-call', ...call, input: { values: { cause: 'fire' } } }] },
    { role: 'tool', content: [{ type: 'tool-result', ...call, output: { type: 'text', value: '{"ok":true}' } }] },
    { role: 'assistant', content: 'When did it happen?' },
  ];
}

/** A whole turn with a model that answers at once, against one bare `generateText` with the same history. */
async function turnTime(skills: number, turns: number): Promise<Row> {
  const project = await loaded(tenStepProject(skills));
  const history = Array.from({ length: turns }, (_, at) => pastTurn(at)).flat();
  const answer = {
    content: [{ type: 'tool-call', ...SET }],
    finishReason: { unified: 'tool-calls' },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
  const model = () => new MockLanguageModelV3({ doGenerate: answer });
  const tools = fakeTools(project);
  let session = create(project, {}, { tools });

  return compare({
    name: `One turn, ${skills} ${skills === 1 ? 'skill' : 'skills'}, ${turns} turns before`,
    runs: turns > 100 ? 31 : 301,
    subject: {
      async prepare() {
        session = create(project, {}, { tools });
        await session.start();
        await session.send({ type: 'activate', skill: 'claim_0' });
      },
      run: () => generateTurn(project, { session, model: model(), history, message: 'A fire.' }),
      check: ({ replies }) => assert.equal(replies[0].response, 'utter_ask_date'),
    },
    baseline: {
      run: () =>
        generateText({
          model: model(),
          messages: [...history, { role: 'user', content: 'A fire.' }],
          tools: { set: { inputSchema: jsonSchema({ type: 'object' }) } },
        }),
      check: ({ toolCalls }) => assert.equal(toolCalls.length, 1),
    },
  });
}
