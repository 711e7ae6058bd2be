import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { bin } from '../support/cli.js';
import { describeIf } from '../support/shared.js';
import { readTree, tempFolder } from '../support/temp.js';

export const bank = readTree(join(import.meta.dirname, 'fixtures/bank'));
export const PAY = 'skills/pay/skill.md';

/** Runs `skillc dev` on a copy of the files, until the test ends. */
export async function startDev(files = bank): Promise<{ root: string; url: string }> {
  const root = tempFolder(files);
  const child = spawn(process.execPath, [bin, 'dev', '--port', '0'], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill());
  for await (const url of createInterface(child.stdout)) return { root, url };
  throw new Error('skillc dev ended without an address.');
}

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

export function describeInChromium(name: string, suite: (browser: () => Browser) => void): void {
  describeIf(executablePath, 'Chromium', name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath });
    });
    afterAll(() => browser.close());
    suite(() => browser);
  });
}
