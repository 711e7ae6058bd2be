// Starts a ledger, the Restate server and the service, all on loopback.
import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';

const numbers = new Map<string, number>();
createServer((request, response) => {
  const key = String(request.headers['idempotency-key']);
  if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
  response.end(String(numbers.get(key)));
}).listen(9090, '127.0.0.1');

const server = spawn('restate-server', ['--config-file', 'restate.toml', '--no-logo'], { stdio: 'inherit' });
server.on('exit', (status) => process.exit(status ?? 1));
process.on('exit', () => server.kill());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill());

process.env.LEDGER_URL = 'http://127.0.0.1:9090';
process.env.PORT = '9080';
await import('./service.js');

async function register(): Promise<Response | undefined> {
  // `force` replaces the code behind this address, which suits development. A release gets an address of its own.
  const body = JSON.stringify({ uri: 'http://127.0.0.1:9080', force: true });
  const headers = { 'content-type': 'application/json' };
  return fetch('http://127.0.0.1:9070/deployments', { method: 'POST', headers, body }).catch(() => undefined);
}

for (let tries = 0; !(await register())?.ok; tries++) {
  if (tries === 120) throw new Error('Restate did not take the service within a minute.');
  await setTimeout(500);
}
console.log(`Ready. Try: curl -X POST http://127.0.0.1:8080/Pharmacy/first/start`);
