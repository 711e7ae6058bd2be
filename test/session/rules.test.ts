import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { skillc } from '../support/cli.js';

const rules = join(import.meta.dirname, 'rules');

it.each(readdirSync(rules))('keeps the rules about %s', (name) => {
  const { status, stdout, stderr } = skillc(['test', join(rules, name)]);
  expect(status, stdout + stderr).toBe(0);
});
