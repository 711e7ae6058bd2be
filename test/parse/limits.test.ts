import { expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

const MIB = 2 ** 20;
const skill = (body: string) => ({ 'skills/demo/skill.md': `---\ndescription: A demo.\n---\n${body}\n` });
const agent = (text: string) => ({ ...skill('Help.'), 'agent.yml': text });
const block = (steps: string) => skill(`:::ordered_block id=main\nsteps:\n${steps}\n:::`);
const fill = (unit: string, bytes = 3.9 * MIB) => unit.repeat(bytes / unit.length);
const times = (length: number, make: (n: number) => string) => Array.from({ length }, (_, n) => make(n));

function codesUnderCap(files: Record<string, string>, megabytes: number): string[] {
  const env = { NODE_OPTIONS: `--max-old-space-size=${megabytes}` };
  const { status, stdout, stderr } = skillc(['check', tempFolder(files), '--format', 'json'], { env });
  expect([0, 1], stderr).toContain(status);
  return [...new Set<string>(JSON.parse(stdout).map(({ code }) => code))];
}

it.each([
  ['file-too-large', () => skill(fill('word ', 40 * MIB))],
  ['too-many-steps', () => block(times(100_000, (n) => `  - id: s${n}\n    noop: true`).join('\n'))],
  [
    'too-many-skills',
    () => Object.fromEntries(times(10_001, (n) => `skills/s${n}/skill.md`).map((path) => [path, '---\n---\nHelp.'])),
  ],
  ['too-deep', () => agent(`a: ${fill('[')}`)],
  ['too-deep', () => agent(fill('- '))],
  ['too-deep', () => skill(`if: ${fill('(')}\nHi.`)],
  [
    'too-many-aliases',
    () => agent(`a0: &a0 x\n${times(99, (n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`).join('\n')}`),
  ],
])('refuses with %s in a heap of 64 MB (%#)', (code, files) => {
  expect(codesUnderCap(files(), 64)).toEqual([code]);
});

it.each([
  ['a long list beside fenced code', () => skill(`~~~\ncode\n~~~\n${fill('- item\n')}`), []],
  ['deep quotes beside fenced code', () => skill(`~~~\ncode\n~~~\n${fill('>')}`), []],
  ['a YAML list of 200,000 items', () => agent(`a: [${fill('1,', 400_000)}]`), []],
  ['300,000 YAML errors', () => agent(`a: [${fill(',', 300_000)}]`), ['yaml-syntax']],
  ['100,000 stray fences', () => skill(`Help.\n${fill(':::\n', 400_000)}`), ['stray-fence']],
])('reads %s in a heap of 128 MB', (_, files, codes) => {
  expect(codesUnderCap(files(), 128)).toEqual(codes);
});
