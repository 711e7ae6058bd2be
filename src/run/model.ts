// With a model, the turns are those of the generated adapter. Only this file loads the AI SDK.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateTurn } from '../../templates/ai-sdk/index.js';
import type { Command } from '../../templates/runtime/session/commands.js';
import type { Result, Session } from '../../templates/runtime/session/index.js';
import type { Player, Stage } from './player.js';
import { note, say, traceOf, warn } from './show.js';

export interface Endpoint {
  readonly url: string;
  readonly name: string;
  readonly apiKey: string | undefined;
}

type Input = { message: string } | { button: string } | { command?: Command };

export function modelPlayer(stage: Stage, { url, name, apiKey }: Endpoint): Player {
  const { console, project, toolkit } = stage;
  const model = createOpenAICompatible({ name: 'endpoint', baseURL: url, ...(apiKey && { apiKey }) })(name);
  const context = `Today is ${new Date().toDateString()}.`;
  let failed = false;

  const play = async (input: Input): Promise<void> => {
    const results: Result[] = [];
    const options = { ...input, session: watched(stage.session, results), history: stage.history, model, context };
    const turn = await console.wait((abortSignal) => generateTurn(project, { ...options, abortSignal }));
    stage.history = turn.history;

    // The responses come first among the replies, one for each `said`.
    const replies = [...turn.replies];
    for (const result of results) {
      if (!result.ok) warn(console, `refused (${result.code}): ${result.message}`);
      for (const event of result.ok ? result.events : []) {
        const trace = traceOf(event, toolkit.isFaked);
        if (event.type === 'said') say(console, replies.shift() ?? event);
        else if (trace) note(console, trace);
      }
    }
    if (turn.failure?.kind === 'refused') return;
    for (const reply of replies) say(console, reply);
    if (!turn.failure) return;
    failed = true;
    const status = turn.failure.kind === 'provider' ? turn.failure.status : undefined;
    warn(console, `failed (${[turn.failure.kind, status].filter(Boolean).join(' ')}): ${turn.failure.message}`);
    if (status === 401 || status === 403) warn(console, 'The key is read from SKILLC_API_KEY.');
    if (status === 404) warn(console, `Check the model's name, and that ${url}/chat/completions exists.`);
  };

  return {
    start: () => play({}),
    message: (message) => play({ message }),
    tap: ({ payload }) => play({ button: payload }),
    asApp: (command) => play({ command }),
    get failed() {
      return failed;
    },
  };
}

/** A turn has the events, but the author wants to see the refusals among them too. */
function watched(session: Session, results: Result[]): Session {
  const keep = (result: Result): Result => {
    results.push(result);
    return result;
  };
  return {
    ...session,
    start: () => session.start().then((result) => (result.ok ? keep(result) : result)),
    message: (text) => session.message(text).then(keep),
    send: (command, options) => session.send(command, options).then(keep),
  };
}
