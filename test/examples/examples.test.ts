import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compileFolder } from '../../src/cli/compile.js';
import { findProject } from '../../src/cli/folder.js';
import { skillc } from '../support/cli.js';
import { appFolder, typeErrors } from '../support/output.js';
import { root } from '../support/paths.js';
import { readTree } from '../support/tree.js';
import { examples } from './examples.mjs';

describe.each(examples)('$name', ({ path, adapters }) => {
  it('has the output that it would get now (run `npm run examples` if not)', async () => {
    const out = join(path, 'generated');
    const { files, diagnostics } = await compileFolder(findProject(path), out, { with: adapters });
    expect(diagnostics).toEqual([]);
    expect(readTree(out)).toEqual(Object.fromEntries(files.map((file) => [file.path, file.text])));
  });

  it('passes its scenarios', () => {
    const { status, stdout, stderr } = skillc(['test', path]);
    expect(status, stdout + stderr).toBe(0);
  });
});

it.each([
  [
    'refund',
    ['A return fee', 'refused  `refund.order_id` has been acted on', 'refunds A-1042 (unwanted)', 'completed'],
  ],
  [
    'transfer',
    ['refused  `send_money` is run by a step', 'cannot be undone', 'refused  The user has not', 'pays 2000'],
  ],
])('the app of %s is well typed, and runs', (name, lines) => {
  const path = join(root, 'out-examples', name);
  expect(typeErrors(appFolder(readTree(path)))).toBe('');
  const printed = execFileSync(process.execPath, ['--import', 'tsx', 'app.ts'], { cwd: path, encoding: 'utf8' });
  const places = lines.map((line) => printed.indexOf(line));
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});
