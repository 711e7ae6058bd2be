import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { appFolder, generated, HOSTS, lintErrors, typeErrors } from '../support/output.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';

describeShared('the conformance and corpus projects', () => {
  const projects = ['conformance', 'corpus'].flatMap((group) =>
    readdirSync(shared(group), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => ({ name, sources: readSources(shared(group, name)) })),
  );
  const outputs = async () =>
    Object.assign({}, ...(await Promise.all(projects.map(({ name, sources }) => generated(sources, name)))));

  it('build to code that passes tsc, for Node and for a browser, and the linter', async () => {
    const folder = appFolder(await outputs());
    expect(typeErrors(folder, HOSTS.node)).toBe('');
    expect(typeErrors(folder, HOSTS.browser)).toBe('');
    expect(lintErrors(folder)).toBe('');
  });

  it('import no package but xstate', async () => {
    const imports = Object.values<string>(await outputs()).flatMap((text) => [
      ...text.matchAll(/ from '([^.'][^']*)';$/gm),
    ]);
    expect(new Set(imports.map(([, name]) => name))).toEqual(new Set(['xstate']));
  });

  it('give the same bytes in whatever order the files are read', async () => {
    for (const { sources } of projects)
      expect(await generated([...sources].reverse())).toEqual(await generated(sources));
  });
});
