import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { tenStepProject } from '../bench/skills.js';
import { describeIf, root } from '../support/shared.js';
import { lastingFolder, tempFolder } from '../support/temp.js';

// The settings that `npm test` hands down would point each npm here back at the checkout.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^GIT_(DIR|INDEX)/.test(name)));

function run(cwd: string, program: string, ...args: string[]): string {
  try {
    return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

const app = {
  ...tenStepProject(1),
  'package.json': '{ "private": true, "type": "module" }',
  'tsconfig.json':
    '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "es2022", "outDir": "js" } }',
  'app.ts': `
    import { compile, type Diagnostic } from 'skillc';
    import { createActor } from 'xstate';
    import { machines } from './generated/machines.js';

    const good = await compile([{ path: 'skills/a/skill.md', text: '---\\ndescription: A.\\n---\\nHelp the **user**.' }]);
    const problems: readonly Diagnostic[] = (await compile([])).diagnostics;
    // @ts-expect-error: a source needs its text
    () => compile([{ path: 'skill.md' }]);
    const step = createActor(machines.claim_0.main, { input: { memory: {} } }).start().getSnapshot().value;
    console.log(good.files.length > 0, problems[0]?.code, step);
  `,
};

describeIf(process.env.SKILLC_NO_SKIP, 'the npm registry (set SKILLC_NO_SKIP=1)', 'the package', () => {
  let source: ReturnType<typeof lastingFolder>;

  // A repository of the files as they are now, so that packing never rebuilds the `dist` that other tests are running.
  beforeAll(() => {
    source = lastingFolder();
    const paths = run(root, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    for (const path of paths.filter((path) => path && existsSync(join(root, path)))) {
      cpSync(join(root, path), join(source.path, path));
    }
    run(source.path, 'git', 'init');
    run(source.path, 'git', 'add', '.');
    run(source.path, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '-m', 'Test');
    run(source.path, 'npm', 'install', '--prefer-offline');
  }, 600_000);
  afterAll(() => source.remove());

  it('runs in a fresh clone after npm install, which changes no file', () => {
    expect(run(source.path, 'npx', 'skillc', 'build', tempFolder(tenStepProject(1)))).toContain('files written');
    expect(run(source.path, 'git', 'status', '--porcelain')).toBe('');
  });

  it.each([
    ['npm pack', () => join(source.path, run(source.path, 'npm', 'pack', '--silent').trim())],
    ['a git URL', () => `git+${pathToFileURL(source.path)}`],
  ])('installs from %s, with a command and a typed library', { timeout: 600_000 }, (_, address) => {
    const cwd = tempFolder(app);
    run(cwd, 'npm', 'install', '--prefer-offline', address());
    expect(run(cwd, 'npx', 'skillc', 'build')).toContain('files written');
    expect(run(cwd, 'npx', 'skillc', 'explain', 'not-utf8')).toContain('UTF-8');
    run(cwd, join(root, 'node_modules/.bin/tsc'));
    expect(run(cwd, 'node', 'js/app.js')).toBe('true no-skill find_policy\n');
    expect(readdirSync(join(cwd, 'node_modules/skillc'))).not.toContain('src');
  });
});

describe('what is shipped', () => {
  it('has the licence of each bundled library', () => {
    const notices = readFileSync(join(root, 'dist/THIRD-PARTY-NOTICES.md'), 'utf8').split(/^## /m).slice(1);
    expect(notices.map((notice) => notice.split(' ')[0])).toEqual(expect.arrayContaining(['yaml', 'micromark']));
    expect(notices.filter((notice) => !/copyright|permission/i.test(notice))).toEqual([]);
  });

  it('has a lock file with no download address', () => {
    expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
  });
});
