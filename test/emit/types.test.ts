import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { appFolder, generated, HOSTS, typeErrors } from '../support/output.js';
import { readSources } from '../support/sources.js';

const fixture = join(import.meta.dirname, 'typed-app');

// Each `@ts-expect-error` in the app is itself an error unless `tsc` rejects the line below it.
it('makes tsc reject wrong keys, values and arguments in the importing app', async () => {
  const app = readFileSync(join(fixture, 'app.ts'), 'utf8');
  const folder = appFolder({ ...(await generated(readSources(fixture))), 'app.ts': app });
  expect(typeErrors(folder, HOSTS.browser)).toBe('');
  expect(typeErrors(folder, { ...HOSTS.browser, exactOptionalPropertyTypes: false })).toBe('');
});
