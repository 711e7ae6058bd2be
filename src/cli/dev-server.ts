import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { own } from '../../templates/runtime/rules/json.js';
import { ASSETS } from '../dev/assets.js';
import type { Handlers } from '../dev/index.js';
import { Rejection } from '../dev/rejection.js';
import { describeFailure } from './failure.js';

export interface DevServer {
  readonly url: string;
  /** Tells each open page that the project has changed. */
  announce(): void;
}

const HOST = '127.0.0.1';
const MAX_BYTES = 4 * 2 ** 20;

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/**
 * Another site can point a name of its own at this machine, which shows in `Host`, or send a request from its page,
 * which shows in `Origin`. The port is not compared, so that it can be forwarded.
 */
function isOwn({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host) && (origin === undefined || origin === `http://${host}`);
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
}

/** Rejects if it cannot listen. */
export async function serve(handlers: Handlers, port: number): Promise<DevServer> {
  const pages = new Set<ServerResponse>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (status: number, reason: string): void => send(response, status, 'text/plain', reason);
    if (!isOwn(request)) return refuse(403, 'skillc dev answers only its own page.');

    const { method, headers } = request;
    const [path = ''] = (request.url ?? '').split('?');
    const asset = method === 'GET' && ASSETS.get(path);
    if (asset) return send(response, 200, asset.type, asset.text);
    if (method === 'GET' && path === '/changes') {
      response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).write('retry: 1000\ndata:\n\n');
      pages.add(response.on('close', () => pages.delete(response)));
      return;
    }

    const handler = method === 'POST' && path.startsWith('/api/') && own(handlers, path.slice('/api/'.length));
    if (!handler) return refuse(404, 'There is nothing here.');
    // A form cannot send this type, and a script of another site must ask first.
    if (headers['content-type'] !== 'application/json') return refuse(415, 'Send JSON.');
    if (!(Number(headers['content-length']) <= MAX_BYTES)) return refuse(413, 'A request has at most 4 MiB.');
    const body = await json(request).catch(() => undefined);
    if (typeof body !== 'object' || body === null) return refuse(400, 'Send a JSON object.');
    send(response, 200, 'application/json', JSON.stringify(await handler(body as never)));
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (error instanceof Rejection) send(response, 400, 'text/plain', error.message);
      else send(response, 500, 'text/plain', describeFailure(error));
    });
  });
  await once(server.listen(port, HOST), 'listening');
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    announce() {
      for (const page of pages) page.write('data:\n\n');
    },
  };
}
