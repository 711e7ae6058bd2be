// One model call. No other file runs the AI SDK, and the SDK runs no tool: the loop sends each call to the session.
import { APICallError, type ContentPart, generateText, jsonSchema, RetryError, streamText, type ToolSet } from 'ai';
import type { Schema } from '../runtime/rules/schema.js';
import type { Answer, Failure, History, Part, StreamOptions, TurnOptions } from './types.js';

export interface ModelTool {
  readonly name: string;
  readonly description: string;
  readonly parameters: Schema;
}

export interface ModelRequest {
  readonly system: string;
  readonly messages: History;
  readonly tools: readonly ModelTool[];
}

export type Ask = (request: ModelRequest) => Promise<Answer>;

interface Finished {
  readonly content: readonly ContentPart<ToolSet>[];
  readonly finishReason: string;
  readonly usage: { readonly inputTokens: number | undefined; readonly outputTokens: number | undefined };
}

/** In milliseconds. Without it, a provider that hangs would hold the conversation for ever. */
const TIMEOUT = 120_000;

export const ABORTED: Failure = { kind: 'aborted', message: 'The turn was aborted.' };

function callOf({ model, settings, abortSignal }: TurnOptions, { system, messages, tools }: ModelRequest) {
  const declared = tools.map(({ name, description, parameters }) => [
    name,
    // Left unsaid, OpenAI's Responses API makes every field required, and the model would have to invent answers.
    { description, inputSchema: jsonSchema(parameters as object), strict: false },
  ]);
  return {
    timeout: TIMEOUT,
    ...settings,
    ...(abortSignal && { abortSignal }),
    model,
    system,
    // The SDK validates `messages` anew in each call, which on a long history takes far longer than all the rest.
    // What a step is prepared with takes their place, as it is.
    messages: messages.filter(({ role }) => role === 'user').slice(-1),
    prepareStep: () => ({ messages: [...messages] }),
    tools: Object.fromEntries(declared) as ToolSet,
  };
}

export function generate(options: TurnOptions, request: ModelRequest): Promise<Answer> {
  return answerOf(options, () => generateText(callOf(options, request)));
}

export async function stream(options: StreamOptions, request: ModelRequest): Promise<Answer> {
  let draft = '';
  const answer = await answerOf(options, async () => {
    // Errors come as parts of the stream too, and the SDK would also print them.
    const result = streamText({ ...callOf(options, request), onError: () => {} });
    for await (const part of result.fullStream) {
      if (part.type === 'error') throw part.error;
      if (part.type === 'abort') throw new Error('The model call timed out.');
      if (part.type !== 'text-delta') continue;
      draft += part.text;
      options.onDraft?.(draft);
    }
    return { content: await result.content, finishReason: await result.finishReason, usage: await result.usage };
  });
  if (draft) options.onDraft?.('');
  return answer;
}

async function answerOf({ abortSignal }: TurnOptions, call: () => Promise<Finished>): Promise<Answer> {
  try {
    abortSignal?.throwIfAborted();
    const { content, finishReason, usage } = await call();
    abortSignal?.throwIfAborted();
    // Half a sentence can say the opposite of the whole, and half a batch was not what the model meant.
    if (['length', 'content-filter', 'error'].includes(finishReason)) {
      throw new Error(`The model's answer was cut short: ${finishReason}.`);
    }
    const { inputTokens = 0, outputTokens = 0 } = usage;
    // As a journal would give it back, so that a replay sees the same.
    return JSON.parse(JSON.stringify({ parts: content.flatMap(partOf), inputTokens, outputTokens }));
  } catch (thrown) {
    return { failure: abortSignal?.aborted ? ABORTED : failureOf(thrown) };
  }
}

/** Providers sign reasoning and calls in their metadata, and want it back. */
function partOf(part: ContentPart<ToolSet>): Part[] {
  if (part.type !== 'text' && part.type !== 'reasoning' && part.type !== 'tool-call') return [];
  const signed = part.providerMetadata && { providerOptions: part.providerMetadata };
  if (part.type !== 'tool-call') return [{ type: part.type, text: part.text, ...signed }];
  const { type, toolCallId, toolName, input } = part;
  return [{ type, toolCallId, toolName, input, ...signed }];
}

function failureOf(thrown: unknown): Failure {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  const message = (error as Partial<Error> | undefined)?.message || String(error);
  return { kind: 'provider', message, ...(status !== undefined && { status }) };
}
