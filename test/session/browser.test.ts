import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { folder } from '../scenario/refund.js';
import { appFolder, generated } from '../support/output.js';
import { describeIf } from '../support/shared.js';
import { readSources } from '../support/sources.js';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((path) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(path, name)))
  .find((path) => existsSync(path));

/** Saved and restored at each turn. Its first payment outlasts the time-out, and the second is the retry. */
const APP = `
import { createSession, restoreSession } from './generated/index.js';

async function converse() {
  const keys = [];
  let aborted = false;
  const tools = {
    find_order: (_, context) => context.memory.set('order_found', true),
    pay_back: (_, { key, signal }) =>
      keys.push(key) > 1 || new Promise(() => signal.addEventListener('abort', () => { aborted = true; })),
  };
  let session = createSession({ tools, memory: { project: { email: 'ada@example.com' } } });
  await session.start();
  const log = [];
  for (const command of [
    { type: 'activate', skill: 'refund' },
    { type: 'set', values: { order_id: 'A7' } },
    { type: 'call', tool: 'pay_back' },
    { type: 'set', values: { reason: 'late' } },
    { type: 'retry' },
  ]) {
    session = restoreSession(JSON.parse(JSON.stringify(session.snapshot())), { tools });
    await session.message('...');
    const { code, events = [] } = await session.send(command);
    const told = events.flatMap(({ type, text, tool }) => text ?? (type === 'tool_called' ? tool : []));
    log.push([...told, code ?? session.view().waiting]);
  }
  const ownIds = session.id !== createSession({ tools }).id;
  const where = { secure: isSecureContext, worker: typeof document === 'undefined' };
  return { ...where, log, aborted, ownIds, sameKey: keys.length === 2 && keys[0] === keys[1] };
}

globalThis.outcome = converse().catch(String);
if (typeof document === 'undefined') outcome.then((it) => postMessage(it));
`;

const CONVERSATION = {
  log: [
    ['Which order is it?', 'collect'],
    ['find_order', 'What is wrong with A7?', 'collect'],
    ['out_of_order'],
    ['pay_back', 'failed'],
    ['pay_back', 'idle'],
  ],
  aborted: true,
  ownIds: true,
  sameKey: true,
};

async function bundle(): Promise<string> {
  const sources = [...readSources(folder), { path: 'agent.yml', text: 'tool_timeout: 0.05\n' }];
  const app = appFolder({ ...(await generated(sources)), 'app.js': APP });
  const options = { bundle: true, minify: true, platform: 'browser', write: false } as const;
  return (await build({ ...options, entryPoints: [join(app, 'app.js')] })).outputFiles[0]?.text ?? '';
}

describeIf(executablePath, 'Chromium', 'the generated code in a browser', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: executablePath as string,
      args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
    });
  }, 60_000);
  afterAll(() => browser?.close());

  /** Every request is answered here, so none leaves the browser. The policy forbids `eval`. */
  async function open(origin: string, script: string): Promise<Page> {
    const files = new Map([
      ['/app.js', await bundle()],
      [
        '/start-worker.js',
        "globalThis.outcome = new Promise((done) => { new Worker('/app.js').onmessage = ({ data }) => done(data); });",
      ],
    ]);
    const context = await browser.newContext();
    onTestFinished(() => context.close());
    await context.route('**', (route) => {
      const code = files.get(new URL(route.request().url()).pathname);
      return route.fulfill({
        body: code ?? `<script src="${script}"></script>`,
        contentType: `${code ? 'text/javascript' : 'text/html'}; charset=utf-8`,
        headers: { 'content-security-policy': "default-src 'self'" },
      });
    });
    const page = await context.newPage();
    await page.goto(origin);
    return page;
  }

  it.each([
    ['a page', 'https://app.test', '/app.js', { secure: true, worker: false }],
    ['a page that is not a secure context', 'http://app.test', '/app.js', { secure: false, worker: false }],
    ['a Web Worker', 'https://app.test', '/start-worker.js', { secure: true, worker: true }],
  ])('holds a conversation in %s', async (_, origin, script, where) => {
    const page = await open(origin, script);
    expect(await page.evaluate('outcome')).toEqual({ ...CONVERSATION, ...where });
  });
});
