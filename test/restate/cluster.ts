// The example under the real Restate server: two service processes behind one address, all on loopback.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, createServer as createHttp2 } from 'node:http2';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { root } from '../support/paths.js';
import { lastingFolder } from '../support/temp.js';

const example = join(root, 'out-examples/durable');
// The package's own command is a wrapper, which a `kill -9` would end in place of the server.
const binary = join(
  example,
  `node_modules/@restatedev/restate-server-${process.platform}-${process.arch}/bin/restate-server`,
);
export const hasServer = existsSync(binary);

export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer());
  const ports = await Promise.all(servers.map(listen));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export const eventually = <T>(attempt: () => T | Promise<T>) => vi.waitFor(attempt, { timeout: 90_000, interval: 200 });

class Process {
  #child: ChildProcess | undefined;
  readonly start: () => void;

  constructor(command: string, args: string[], env: Record<string, string | number>) {
    this.start = () => {
      const stdio = process.env.SKILLC_DEBUG ? 'inherit' : 'ignore';
      this.#child = spawn(command, args, { cwd: example, env: { PATH: process.env.PATH, ...env } as never, stdio });
    };
    this.start();
  }

  async kill(): Promise<void> {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
  }
}

/** Gives each request to the next service in turn, as a load balancer would. */
function balancer(ports: readonly number[], served: number[]) {
  let count = 0;
  return createHttp2().on('stream', (stream, headers) => {
    const at = count++ % ports.length;
    const session = connect(`http://127.0.0.1:${ports[at]}`);
    const fail = () => stream.destroy(new Error('The service is gone.'));
    const request = session.on('error', fail).request(headers, { endStream: false });
    request.on('error', fail).on('response', (answer) => {
      served[at]++;
      if (stream.destroyed) return;
      stream.respond(answer);
      request.pipe(stream);
    });
    stream.on('error', () => {}).on('close', () => session.destroy());
    stream.pipe(request);
  });
}

export async function startCluster(env: Record<string, string>) {
  const [ingress, admin, fabric, ...ports] = await freePorts(5);
  const data = lastingFolder();
  const server = new Process(binary, ['--config-file', 'restate.toml', '--base-dir', data.path], {
    RESTATE_INGRESS__BIND_PORT: ingress,
    RESTATE_ADMIN__BIND_PORT: admin,
    RESTATE_BIND_PORT: fabric,
  });
  const services = ports.map(
    (PORT) => new Process(process.execPath, ['--import', 'tsx', 'service.ts'], { ...env, PORT }),
  );
  const served = ports.map(() => 0);
  const front = balancer(ports, served);
  const uri = `http://127.0.0.1:${await listen(front)}`;

  const post = (port: number, path: string, body: unknown, headers = {}) =>
    fetch(`http://127.0.0.1:${port}${path}`, {
      method: 'POST',
      headers: {
        accept: 'application/json',
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: JSON.stringify(body),
    });

  return {
    server,
    services,
    /** How many requests each service has answered. */
    served,
    admin: (path: string, body: unknown) => post(admin, path, body),
    call: (key: string, handler: string, body?: unknown, idempotencyKey?: string) =>
      post(ingress, `/Pharmacy/${key}/${handler}`, body, idempotencyKey ? { 'idempotency-key': idempotencyKey } : {}),
    ready: () =>
      eventually(async () => {
        const response = await post(admin, '/deployments', { uri });
        if (!response.ok) throw new Error(await response.text());
      }),
    async stop() {
      await Promise.all([server, ...services].map((each) => each.kill()));
      front.close();
      data.remove();
    },
  };
}
