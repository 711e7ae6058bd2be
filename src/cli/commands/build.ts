import { join, resolve } from 'node:path';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { ADAPTERS } from '../../emit/index.js';
import { refusal, summary } from '../build-report.js';
import { defineCommand, PATH } from '../command.js';
import { compileFolder } from '../compile.js';
import { Failure } from '../failure.js';
import { findProject } from '../folder.js';
import { frames } from '../open.js';
import { writeOutput } from '../output/write.js';
import type { Build } from '../rebuild.js';
import { inform, print, shown } from '../terminal.js';

export const command = defineCommand({
  summary: 'Compile skills to typed XState machines',
  args: PATH,
  options: {
    out: { value: 'dir', help: 'Where to write (default: <project>/generated)' },
    watch: { help: 'Build again on each change, until stopped' },
    with: { choices: ADAPTERS, list: true, help: 'Also generate these adapters' },
  },
  examples: ['skillc build', 'skillc build --watch', 'skillc build agent --out src/generated --with ai-sdk'],

  async run([path], options) {
    const folder = findProject(path);
    const out = options.out === undefined ? join(folder.root, 'generated') : resolve(options.out);
    if (folder.skill !== undefined && !folder.lone) {
      inform(`Building the whole project that ${folder.skill} belongs to, ${shown(folder.root)}\n`);
    }
    const adapters = { with: options.with ?? [] };
    if (options.watch) {
      const { watchAndBuild } = await import('../rebuild.js');
      await watchAndBuild(folder, out, adapters, (build) => show(out, build));
      inform('Watching for changes. Stop with Ctrl+C.\n');
      return 0;
    }
    const { files, diagnostics } = await compileFolder(folder, out, adapters);
    inform(await frames(diagnostics, 'stderr'));
    if (hasErrors(diagnostics)) throw new Failure(refusal(diagnostics));
    print(`${summary(out, writeOutput(out, files))}\n`);
    return 0;
  },
});

async function show(out: string, { diagnostics, changes, failure }: Build): Promise<void> {
  inform(await frames(diagnostics, 'stderr'));
  if (changes) print(`${summary(out, changes)}\n`);
  else inform(`error: ${failure ?? refusal(diagnostics)}\n`);
}
