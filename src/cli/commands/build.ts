import { join, resolve } from 'node:path';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { ADAPTERS } from '../../emit/index.js';
import { defineCommand, PATH } from '../command.js';
import { compileFolder } from '../compile.js';
import { Failure } from '../failure.js';
import { findProject } from '../folder.js';
import { frames, tally } from '../open.js';
import { type Changes, writeOutput } from '../output/write.js';
import { count, inform, print, shown } from '../terminal.js';

export const command = defineCommand({
  summary: 'Compile skills to typed XState machines',
  args: PATH,
  options: {
    out: { value: 'dir', help: 'Where to write (default: <project>/generated)' },
    with: { choices: ADAPTERS, list: true, help: 'Also generate these adapters' },
  },
  examples: ['skillc build', 'skillc build agent --out src/generated --with ai-sdk'],

  async run([path], options) {
    const folder = findProject(path);
    const out = options.out === undefined ? join(folder.root, 'generated') : resolve(options.out);
    if (folder.skill !== undefined && !folder.lone) {
      inform(`Building the whole project that ${folder.skill} belongs to, ${shown(folder.root)}\n`);
    }
    const { files, diagnostics } = await compileFolder(folder, out, { with: options.with ?? [] });
    inform(await frames(diagnostics, 'stderr'));
    if (hasErrors(diagnostics)) throw new Failure(`The project has ${tally(diagnostics)}. Nothing was written.`);
    print(`${shown(out)}: ${summary(writeOutput(out, files))}\n`);
    return 0;
  },
});

function summary({ written, removed, unchanged }: Changes): string {
  if (written.length + removed.length === 0) return `${count(unchanged, 'file')} up to date`;
  return [
    `${count(written.length, 'file')} written`,
    ...(removed.length > 0 ? [`${removed.length} removed`] : []),
    ...(unchanged > 0 ? [`${unchanged} unchanged`] : []),
  ].join(', ');
}
