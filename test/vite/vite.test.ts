import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { build, createLogger, createServer, preview } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { skillc } from '../../src/vite.js';
import { describeInChromium } from '../dev/support.js';
import { root as checkout } from '../support/paths.js';
import { readTree, tempFolder, writeTree } from '../support/temp.js';

const example = Object.fromEntries(
  Object.entries(readTree(join(checkout, 'out-examples/react'))).filter(([path]) => !/^(generated|dist)\//.test(path)),
);
const SKILL = 'skills/prescription/skill.md';
const broken = { [SKILL]: example[SKILL].replace('else: order', 'else: odrer') };
const reworded = { 'responses.yml': example['responses.yml'].replace('Which medicine', 'What') };
const LOOPBACK = { host: '127.0.0.1', port: 0 };
const SLOWLY = { timeout: 60_000 };

/** The example with no output yet, and with skillc installed as users have it. */
function app(changes = {}) {
  const root = tempFolder({ ...example, 'package.json': '{ "type": "module" }', ...changes });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(checkout, join(root, 'node_modules/skillc'), 'junction');
  for (const name of ['vite', 'xstate', '@xstate', '@types', 'react', 'react-dom']) {
    symlinkSync(join(checkout, 'node_modules', name), join(root, 'node_modules', name), 'junction');
  }
  const log: string[] = [];
  const note = (line) => void log.push(line);
  return { root, log, config: { root, customLogger: { ...createLogger(), info: note, warn: note, error: note } } };
}

async function serve(config) {
  const server = await createServer({ ...config, server: LOOPBACK });
  onTestFinished(() => server.close());
  return server.listen();
}

const says = (page: Page, text: string) => page.getByRole('status').getByText(text).waitFor(SLOWLY);
const textOf = (root: string, path: string) => readFileSync(join(root, path), 'utf8');

async function order(page: Page) {
  await says(page, 'Which medicine do you need?');
  await page.getByLabel('Medicine').fill('salbutamol');
  await page.getByRole('button', { name: 'Next' }).click();
  await says(page, 'side effects from salbutamol?');
  await page.getByRole('button', { name: 'No' }).click();
  await says(page, 'Shall I send salbutamol');
  await page.getByRole('button', { name: 'Yes' }).click();
  await says(page, 'It will be ready');
}

describeInChromium('the React example', (browser) => {
  async function open(url: string) {
    const page = await browser().newPage();
    onTestFinished(() => page.close());
    await page.goto(url, SLOWLY);
    return page;
  }

  it('builds, is well typed, and takes an order', async () => {
    const { root, config } = app();
    await build(config);
    execFileSync(process.execPath, [join(checkout, 'node_modules/typescript/bin/tsc')], { cwd: root });
    const server = await preview({ ...config, preview: LOOPBACK });
    onTestFinished(() => server.close());
    await order(await open(server.resolvedUrls.local[0]));
  });

  it('reloads on save, and shows an error over the last good page until it is fixed', async () => {
    const { root, config, log } = app();
    const page = await open((await serve(config)).resolvedUrls.local[0]);
    await order(page);
    writeTree(root, reworded);
    await says(page, 'What do you need?');

    const overlay = page.locator('vite-error-overlay');
    writeTree(root, broken);
    await overlay.getByText('Did you mean `order`?').waitFor(SLOWLY);
    expect(log.join('\n')).toContain('skill.md:');
    await page.reload();
    await overlay.getByText('Did you mean `order`?').waitFor(SLOWLY);
    await says(page, 'What do you need?');

    // This fix changes no output, so only the plugin can clear the overlay.
    writeTree(root, { [SKILL]: example[SKILL] });
    await overlay.waitFor({ state: 'detached', ...SLOWLY });
    rmSync(join(root, 'generated'), { recursive: true });
    writeTree(root, { 'responses.yml': example['responses.yml'] });
    await says(page, 'Which medicine do you need?');
  }, 300_000);

  it('is served once an error that was there from the start is fixed', async () => {
    const { root, config } = app(broken);
    const page = await open((await serve(config)).resolvedUrls.local[0]);
    await page.locator('vite-error-overlay').getByText('Did you mean `order`?').waitFor(SLOWLY);
    writeTree(root, { [SKILL]: example[SKILL] });
    await says(page, 'Which medicine do you need?');
  });
});

it('fails a build, and a server that does not watch, with the code frame', async () => {
  const { root, config } = app(broken);
  await expect(build(config)).rejects.toThrow(/skill\.md:\d+:\d+.*else: odrer/s);
  await expect(createServer({ ...config, server: { watch: null } })).rejects.toThrow('else: odrer');
  expect(existsSync(join(root, 'generated'))).toBe(false);
});

it('feeds `vite build --watch`', async () => {
  const { root, config } = app();
  const watcher = await build({ ...config, build: { watch: {} } });
  onTestFinished(() => watcher.close());
  const bundled = () => Object.values(readTree(join(root, 'dist'))).join('');
  await expect.poll(bundled, SLOWLY).toContain('Which medicine do you need?');
  writeTree(root, reworded);
  await expect.poll(bundled, SLOWLY).toContain('What do you need?');
});

it('takes a path, an output folder and adapters, outlives a restart, and stops with the server', async () => {
  const hours = (text) => ({ 'agent/skills/hours/skill.md': `---\ndescription: Hours.\n---\n${text}\n` });
  const root = tempFolder(hours('Nine to five.'));
  const plugins = [skillc({ path: 'agent', out: 'src/skills', with: ['ai-sdk'] })];
  const server = await serve({ root, plugins, logLevel: 'silent' });
  const output = () => textOf(root, 'src/skills/skills/hours/skill.ts');
  expect(existsSync(join(root, 'src/skills/ai-sdk.ts'))).toBe(true);

  await server.restart();
  writeTree(root, hours('Ten to six.'));
  await expect.poll(output, SLOWLY).toContain('Ten to six.');
  await server.close();
  writeTree(root, hours('Closed.'));
  await sleep(500);
  expect(output()).toContain('Ten to six.');
});

it('refuses an unknown adapter', () => {
  expect(() => skillc({ with: ['ai'] })).toThrow('no adapter `ai`');
});
