// A scripted OpenAI-compatible API on loopback. It turns down what the strictest providers turn down.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** Arguments that are a string are sent as they are. */
export type Call = readonly [name: string, args?: object | string, id?: string];

export interface Line {
  readonly text?: string;
  readonly calls?: readonly Call[];
  readonly finish?: string;
  readonly status?: number;
  /** After the text, the server goes quiet, drops the connection, or ends the body as if all were well. */
  readonly breaks?: 'hang' | 'drop' | 'end';
  readonly onRequest?: () => void;
}

export const calls = (...calls: Call[]): Line => ({ calls });
export const set = (values: object): Call => ['set', { values }];
export const activate = (skill: string, values?: object): Call => ['activate', { skill, values }];

const NAME = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;

function objection({ messages: [system, ...messages], tools = [] }): string | undefined {
  if (system.role !== 'system' || messages[0].role !== 'user') return 'It must start with the system and the user.';
  if (messages.at(-1).role === 'assistant') return 'It ends with the assistant.';
  const names = tools.map((tool) => tool.function.name);
  if (new Set(names).size < names.length) return 'Two tools have one name.';
  for (const { name, parameters } of tools.map((tool) => tool.function)) {
    if (![name, ...Object.keys(parameters.properties)].every((each) => NAME.test(each))) return `Bad name in ${name}.`;
    if (/"type":"array"/.test(JSON.stringify(parameters, (_, part) => (part?.items ? part.items : part))))
      return `An array of ${name} has no items.`;
    if (parameters.type !== 'object' || parameters.anyOf) return `${name} takes no object.`;
  }
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  if (new Set(ids).size < ids.length) return 'Two calls have one id.';
  let open: string[] = [];
  let before = 'assistant';
  for (const { role, content, tool_calls = [], tool_call_id } of messages) {
    const follows = { user: ['assistant'], assistant: ['user', 'tool'], tool: ['assistant', 'tool'] }[role];
    if (!follows?.includes(before)) return `${role} follows ${before}.`;
    if (!content?.trim() && tool_calls.length === 0) return 'A message is blank.';
    if (role === 'tool' ? open.shift() !== tool_call_id : open.length > 0) return 'Calls and results do not match.';
    if (role !== 'tool') open = tool_calls.map(({ id }) => id);
    if (!tool_calls.every((call) => NAME.test(call.function.name) && call.function.arguments.startsWith('{'))) {
      return 'A call is malformed.';
    }
    before = role;
  }
  return open.length > 0 ? 'A call has no result.' : undefined;
}

function answer(response: ServerResponse, line: Line, stream: boolean, turn: number): void {
  const { text = '', calls = [], finish = calls.length > 0 ? 'tool_calls' : 'stop', breaks } = line;
  const usage = { prompt_tokens: 100, completion_tokens: 10 };
  const tool_calls = calls.map(([name, args = {}, id], index) => ({
    index,
    id: id ?? `c${turn}_${index}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  const event = (choice: object): string => `data: ${JSON.stringify({ choices: [choice], usage })}\n\n`;
  const whole = JSON.stringify({
    choices: [{ message: { role: 'assistant', content: text, tool_calls }, finish_reason: finish }],
    usage,
  });
  const deltas = [
    ...(text.match(/\s*\S+|\s+/g) ?? []).map((content) => ({ content })),
    ...tool_calls.flatMap(({ function: { name, arguments: args }, ...call }) => [
      { tool_calls: [{ ...call, function: { name, arguments: args.slice(0, 1) } }] },
      { tool_calls: [{ index: call.index, function: { arguments: args.slice(1) } }] },
    ]),
  ];
  const head = stream ? deltas.map((delta) => event({ delta })).join('') : whole.slice(0, -1);
  const tail = stream ? `${event({ delta: {}, finish_reason: finish })}data: [DONE]\n\n` : '}';

  response.writeHead(200, { 'content-type': stream ? 'text/event-stream' : 'application/json' });
  if (breaks === 'hang') response.write(head);
  else if (breaks === 'drop') response.write(head, () => response.destroy());
  else response.end(breaks ? head : head + tail);
}

export async function scriptedApi(script: Line[] = []) {
  const requests = [];
  const objections: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, authorization: request.headers.authorization });
    const problem = objection(body) ?? (script.length === 0 ? 'The script has ended.' : undefined);
    if (problem) objections.push(problem);
    const line = problem ? { status: 400 } : script.shift();
    line.onRequest?.();
    if (!line.status) return answer(response, line, body.stream, requests.length);
    response.writeHead(line.status).end(JSON.stringify({ error: { message: problem ?? 'The provider says no.' } }));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    script,
    requests,
    objections,
    close(): void {
      server.closeAllConnections();
      server.close();
    },
  };
}
