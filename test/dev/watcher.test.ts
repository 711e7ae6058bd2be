import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { findProject } from '../../src/cli/folder.js';
import { readProject } from '../../src/cli/read.js';
import { watchProject } from '../../src/cli/watcher.js';
import { tempFolder, writeTree } from '../support/temp.js';

async function watching(files, pause = 0) {
  const root = tempFolder(files);
  const folder = findProject(root);
  const seen = { calls: 0, busy: false, overlapped: false, sources: {} };
  const watcher = await watchProject(folder, async () => {
    seen.overlapped ||= seen.busy;
    seen.calls++;
    seen.busy = true;
    seen.sources = Object.fromEntries(readProject(folder).sources.map(({ path, text }) => [path, text]));
    await sleep(pause);
    seen.busy = false;
  });
  onTestFinished(() => watcher.close());
  const settles = (sources) => expect.poll(() => seen.sources, { timeout: 10_000 }).toEqual(sources);
  return { root, seen, settles };
}

it('follows sources that are changed, added, renamed and removed', async () => {
  const { root, settles } = await watching({ 'skills/a/skill.md': '1' });
  writeTree(root, { 'skills/a/skill.md': '2' });
  await settles({ 'skills/a/skill.md': '2' });
  writeTree(root, { 'skills/b/tools/pay.ts': '3' });
  await settles({ 'skills/a/skill.md': '2', 'skills/b/tools/pay.ts': '3' });
  renameSync(join(root, 'skills/a'), join(root, 'skills/c'));
  await settles({ 'skills/c/skill.md': '2', 'skills/b/tools/pay.ts': '3' });
  rmSync(join(root, 'skills/b'), { recursive: true });
  await settles({ 'skills/c/skill.md': '2' });
  writeTree(root, { 'skills/c/skill.md': '4' });
  await settles({ 'skills/c/skill.md': '4' });
});

it('follows a file that an editor saves atomically, again and again', async () => {
  const { root, settles } = await watching({ 'skills/a/skill.md': '0' });
  for (const text of ['1', '2', '3', '4']) {
    writeTree(root, { 'skills/a/.skill.md.tmp': text });
    renameSync(join(root, 'skills/a/.skill.md.tmp'), join(root, 'skills/a/skill.md'));
    await settles({ 'skills/a/skill.md': text });
  }
});

it.each([
  ['a file', 'skills/a/responses.yml', 'late/responses.yml', 'skills/a/responses.yml'],
  ['a folder', 'skills/b', 'late', 'skills/b/responses.yml'],
])('follows a broken link to %s, once that appears', async (_, link, target, source) => {
  const { root, settles } = await watching({ 'skills/a/skill.md': '0' });
  symlinkSync(join(root, target), join(root, link));
  await settles({ 'skills/a/skill.md': '0' });
  for (const text of ['1', '2']) {
    writeTree(root, { 'late/responses.yml': text });
    await settles({ 'skills/a/skill.md': '0', [source]: text });
  }
});

it('takes no notice of other files', async () => {
  const { root, seen } = await watching({ 'skills/a/skill.md': '0' });
  writeTree(root, { 'generated/tools.ts': '', 'node_modules/x/tools.ts': '', 'skills/a/a.test.yml': '' });
  await sleep(400);
  expect(seen.calls).toBe(0);
});

it('reports a change that comes during a call, once that call has ended', async () => {
  const { root, seen, settles } = await watching({ 'skills/a/skill.md': '0' }, 400);
  for (const text of ['1', '2']) {
    writeTree(root, { 'skills/a/skill.md': text });
    await settles({ 'skills/a/skill.md': text });
  }
  expect(seen.overlapped).toBe(false);
});
