import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { skillc } from '../support/cli.js';
import { appFolder, typeErrors } from '../support/output.js';
import { root } from '../support/paths.js';

const readme = readFileSync(join(root, 'README.md'), 'utf8');
const sample = (language: string): string => readme.split(`\`\`\`${language}\n`)[1].split('```')[0];

it("builds the README's skill, and checks and runs its code", () => {
  const folder = appFolder({ 'skills/refund/skill.md': sample('md'), 'app.ts': sample('ts') });
  expect(skillc(['build'], { cwd: folder })).toMatchObject({ status: 0, stderr: '' });
  expect(typeErrors(folder)).toBe('');
  const printed = execFileSync(process.execPath, ['--import', 'tsx', 'app.ts'], { cwd: folder, encoding: 'utf8' });
  expect(printed).toBe('Refunding A-1\n');
});
