import { expect, it } from 'vitest';
import { compile, type Source } from '../../src/index.js';
import { sample } from './project.js';

const inText = (change: (text: string) => string) => sample.map(({ path, text }) => ({ path, text: change(text) }));
const inPath = (change: (path: string) => string) => sample.map(({ path, text }) => ({ path: change(path), text }));
const plus = (text: string, ...paths: string[]) => [...sample, ...paths.map((path) => ({ path, text }))];

/** The code, without the comments that name its source files. */
async function output(sources: readonly Source[]) {
  const { files, diagnostics } = await compile(sources);
  expect(diagnostics).toEqual([]);
  return files.map(({ path, text }) => path + text.replaceAll('SKILL.md', 'skill.md').replaceAll('.yaml', '.yml'));
}

it.each(
  Object.entries({
    CRLF: inText((text) => text.replaceAll('\n', '\r\n')),
    'a byte-order mark': inText((text) => `\uFEFF${text}`),
    'trailing spaces': inText((text) => text.replaceAll('\n', ' \t\n')),
    'accents stored apart': inText((text) => text.normalize('NFD')),
    'blank lines first': inText((text) => `\n\n${text}`),
    'no final newline': inText((text) => text.trimEnd()),
    'spaces and quotes on the fence': inText((text) =>
      text.replace(':::ordered_block id=main', '::: ordered_block  id = "main"'),
    ),
    'If:': inText((text) => text.replace('\nif: session', '\nIf: session')),
    'SKILL.md and .yaml': inPath((path) => path.replace('skill.md', 'SKILL.md').replace('.yml', '.yaml')),
    'empty YAML files': plus('# later\n', 'skills/sign_in/memory.yml', 'skills/sign_in/responses.yml'),
    'stray files': plus(':::', 'skills/README.md', 'skills/demo/notes.md', 'skills/.old/skill.md'),
    'another order': sample.toReversed(),
  }),
)('compiles a project with %s to the same code', async (_, sources) => {
  expect(await output(sources)).toEqual(await output(sample));
});
