import { spawn } from 'node:child_process';
import { appendFileSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { compileFolder } from '../../src/cli/compile.js';
import { findProject } from '../../src/cli/folder.js';
import { bin } from '../support/cli.js';
import { randomFrom } from '../support/random.js';
import { readTree, tempFolder, writeTree } from '../support/temp.js';

const SLOWLY = { timeout: 60_000 };
const prose = (text: string) => `---\ndescription: For a test.\n---\n${text}\n`;
const A = 'agent/skills/a/skill.md';

/** Runs `skillc build agent --watch` until the test ends. */
async function watching(files, { out = 'agent/generated', prepare = (_) => {} } = {}) {
  const cwd = tempFolder(files);
  prepare(cwd);
  const child = spawn(process.execPath, [bin, 'build', 'agent', '--watch', '--out', out], { cwd });
  onTestFinished(() => void child.kill());
  const printed = { stdout: '', stderr: '' };
  for (const name in printed) child[name].on('data', (text) => (printed[name] += text));

  const at = (path: string) => join(cwd, path);
  const output = () => readTree(at(out));
  async function tells(stream: string, text: string) {
    await expect.poll(() => printed[stream], SLOWLY).toContain(text);
    printed[stream] = '';
  }
  /** Waits until the output is that of a cold build. */
  async function settles() {
    const { files } = await compileFolder(findProject(at('agent')), at(out));
    await expect.poll(output, SLOWLY).toEqual(Object.fromEntries(files.map(({ path, text }) => [path, text])));
  }
  await expect.poll(() => printed.stderr, SLOWLY).toContain('Watching');
  return { at, output, printed, tells, settles, save: (tree) => writeTree(cwd, tree) };
}

it('builds on each save, addition, renaming and removal, and is quiet in between', async () => {
  const { at, save, settles, printed } = await watching({ [A]: prose('One.') });
  for (const change of [
    () => save({ [A]: prose('Two.') }),
    () => save({ 'agent/skills/b/skill.md': prose('Three.'), 'agent/memory.yml': 'name: { type: text }' }),
    () => renameSync(at('agent/skills/b'), at('agent/skills/c')),
    () => save({ 'agent/skills/c/skill.md': prose('Four.') }),
    () => rmSync(at('agent/memory.yml')),
    () => rmSync(at('agent/skills/c'), { recursive: true }),
    () => {
      renameSync(at('agent'), at('old'));
      save({ [A]: prose('Five.') });
    },
    () => save({ [A]: prose('Six.') }),
  ]) {
    change();
    await settles();
  }
  await sleep(1000);
  printed.stdout = '';
  save({ 'agent/notes.md': '', 'agent/skills/a/a.test.yml': '' });
  await sleep(500);
  expect(printed.stdout).toBe('');
});

it('starts with an error, keeps the last good output through another, and says when it is fixed', async () => {
  const { at, save, settles, tells, output } = await watching({ [A]: prose('@block.gone') });
  await tells('stderr', 'agent/skills/a/skill.md:4:');
  save({ [A]: prose('One.') });
  await settles();
  const good = output();

  save({ [A]: prose('@block.lost') });
  await tells('stderr', '@block.lost');
  expect(output()).toEqual(good);
  rmSync(at('agent/generated/types.ts'));
  await expect.poll(output, SLOWLY).toEqual(good);
  save({ [A]: prose('One.') });
  await tells('stdout', 'up to date');
});

it('ends with the output of a cold build after bursts of random changes', async () => {
  const random = randomFrom(1);
  const { at, save, settles } = await watching({ [A]: prose('One.') });
  for (let burst = 0; burst < 8; burst++) {
    for (let change = 0; change < 12; change++) {
      const id = random.pick(['b', 'c', 'd']);
      const remove = (path) => {
        try {
          rmSync(at(path), { recursive: true, force: true });
        } catch (error) {
          // The watcher can mend a folder while it is being emptied.
          if (error.code !== 'ENOTEMPTY') throw error;
        }
      };
      random.pick([
        () => save({ [`agent/skills/${id}/skill.md`]: prose(`Text ${burst} ${change}.`) }),
        () => save({ [`agent/skills/${id}/skill.md`]: prose(`Other ${burst} ${change}.`) }),
        () => remove(`agent/skills/${id}/skill.md`),
        () => remove(`agent/skills/${id}`),
        () => remove(`agent/generated/${random.pick(['', 'types.ts', `skills/${id}`])}`),
      ])();
      await sleep(random.pick([0, 5, 15, 40, 120]));
    }
    await settles();
  }
});

it('outlives the removal of the project', async () => {
  const { at, save, settles, tells } = await watching({ [A]: prose('One.') }, { out: 'generated' });
  renameSync(at('agent'), at('old'));
  await tells('stderr', 'no such file or directory');
  save({ [A]: prose('Two.') });
  await settles();
});

it.each(['agent/generated', 'app/src/generated'])('mends %s, but spares a file that is not its own', async (out) => {
  const { at, save, settles, tells, output } = await watching({ [A]: prose('One.') }, { out });
  for (const damage of [
    () => appendFileSync(at(`${out}/skills/a/skill.ts`), 'edited'),
    () => rmSync(at(`${out}/runtime/index.ts`)),
    () => renameSync(at(`${out}/runtime`), at('moved')),
    () => renameSync(at(out.startsWith('app') ? 'app' : out), at('moved-too')),
    () => rmSync(at(`${out}/runtime/rules/json.ts`)),
  ]) {
    damage();
    await settles();
  }
  save({ [`${out}/types.ts`]: 'mine' });
  await tells('stderr', 'a file that skillc did not generate');
  expect(output()['types.ts']).toBe('mine');
  rmSync(at(`${out}/types.ts`));
  await settles();
});

it('follows what tool files import, also while it is missing', async () => {
  const tools = "import type { Args } from '../../../lib/args.js';\n/** Pay. */\nexport function pay(_: Args) {}";
  const { save, tells, output } = await watching({ [A]: prose('One.'), 'agent/skills/a/tools.ts': tools });
  await tells('stderr', 'Nothing was written');
  for (const field of ['euros', 'cents']) {
    save({ 'lib/args.ts': `export interface Args { ${field}: number }` });
    await expect.poll(() => output()['types.ts'], SLOWLY).toContain(`${field}: number`);
  }
});

it('follows links to files and to folders', async () => {
  const prepare = (cwd) => {
    mkdirSync(join(cwd, 'agent/skills/c'));
    symlinkSync(join(cwd, 'common/b'), join(cwd, 'agent/skills/b'), 'junction');
    symlinkSync(join(cwd, A), join(cwd, 'agent/skills/c/skill.md'));
  };
  const { save, settles } = await watching({ [A]: prose('One.'), 'common/b/skill.md': prose('Two.') }, { prepare });
  for (const path of [A, 'common/b/skill.md']) {
    save({ [path]: prose('Three.') });
    await settles();
  }
});
