import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { readTree, tempFolder } from '../support/temp.js';
import { bank, startDev } from './support.js';

const JSON_TYPE = { 'content-type': 'application/json' };
const script = { memory: {}, moves: [{ outcomes: [] }, { step: { activate: 'pay' }, outcomes: [] }] };

function call(url, path, headers = {}, body?) {
  return new Promise((resolve, reject) => {
    const options = { path, headers, method: body === undefined ? 'GET' : 'POST' };
    request(url, options, async (it) => resolve({ status: it.statusCode, headers: it.headers, body: await text(it) }))
      .on('error', reject)
      .end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

it('serves its page on loopback, under a strict policy', async () => {
  const { url } = await startDev();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const { status, headers } = await call(url, '/');
  expect(status).toBe(200);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'/);
  expect(headers['content-security-policy']).not.toMatch(/unsafe|\*/);
  expect((await call(url, '/', { host: 'localhost:9000' })).status).toBe(200);
});

it('answers no other site, and serves no file', async () => {
  const { url, root } = await startDev();
  const save = (headers) => call(url, '/api/save', { ...JSON_TYPE, ...headers }, { name: 'x', script });
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example:80']) {
    expect((await save({ host })).status).toBe(403);
    expect((await call(url, '/', { host })).status).toBe(403);
  }
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1']) {
    expect((await save({ origin })).status).toBe(403);
  }
  expect((await save({ 'content-type': 'text/plain' })).status).toBe(415);
  for (const path of ['/memory.yml', '/../memory.yml', '/api/status']) expect((await call(url, path)).status).toBe(404);
  expect(readTree(root)).toEqual(bank);
});

it('outlives bad requests', async () => {
  const { url } = await startDev();
  const statusOf = async (path, body) => (await call(url, path, JSON_TYPE, body)).status;
  for (const body of ['{', 'null', {}, { memory: {}, moves: [] }]) expect(await statusOf('/api/play', body)).toBe(400);
  expect(await statusOf('/api/constructor', {})).toBe(404);
  expect(await statusOf('/api/diagram', { skill: 'nope' })).toBe(400);
  expect(await statusOf('/api/play', script)).toBe(200);
});

it('saves each scenario as a new file in the root, whatever its name', async () => {
  const { url, root } = await startDev({ ...bank, 'mine.test.yml': '# mine' });
  const outside = join(tempFolder(), 'target');
  symlinkSync(outside, join(root, 'linked.test.yml'));
  const files = [];
  for (const name of ['Mine', 'mine', '../../up/and out', '…', 'linked', 'NUL', 'Überweisung', '長'.repeat(300)]) {
    files.push(JSON.parse((await call(url, '/api/save', JSON_TYPE, { name, script })).body).file);
  }
  const stems = [
    'mine-2',
    'mine-3',
    'up-and-out',
    'scenario',
    'linked-2',
    'nul-scenario',
    'überweisung',
    '長'.repeat(50),
  ];
  expect(files).toEqual(stems.map((stem) => `${stem}.test.yml`));
  expect(readFileSync(join(root, 'mine.test.yml'), 'utf8')).toBe('# mine');
  expect(existsSync(outside)).toBe(false);
  expect(skillc(['test', '.', ...files], { cwd: root }).status).toBe(0);
});

it('names a port that it cannot use', async () => {
  const { url, root } = await startDev();
  const taken = skillc(['dev', root, '--port', new URL(url).port]);
  expect(taken).toMatchObject({ status: 1, stderr: expect.stringContaining('address already in use') });
  expect(skillc(['dev', root, '--port', '70000']).status).toBe(2);
});

it('never runs a tool file', async () => {
  const tools = `throw new Error('imported');\n/** Screens. */\nexport function screen() { throw new Error('ran'); }\n`;
  const { url } = await startDev({ ...bank, 'skills/pay/tools.ts': tools });
  const step = { activate: { skill: 'pay', values: { speed: 'fast', amount: 1 } } };
  const moves = [{ outcomes: [] }, { step, outcomes: [{ tool: 'screen', fake: { returns: 'faked' } }] }];
  const { turns } = JSON.parse((await call(url, '/api/play', JSON_TYPE, { memory: {}, moves })).body);
  expect(turns[1].events).toContainEqual(expect.objectContaining({ type: 'tool_succeeded', result: 'faked' }));
});
