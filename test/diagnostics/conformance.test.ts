import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { sourcesOf } from '../../src/diagnostics/example.js';
import { analyze } from '../../src/index.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';

describeShared('the conformance cases', () => {
  for (const { name, severity = 'error', at, says, ...parts } of parse(
    readFileSync(shared('conformance/diagnostics.yml'), 'utf8'),
  )) {
    it(name, async () => {
      const { diagnostics } = await analyze(sourcesOf(parts));
      const found = diagnostics.filter((it) => it.severity === severity && it.excerpt?.text.includes(at));
      expect(found.filter(({ message, help }) => `${message} ${help}`.includes(says))).toHaveLength(1);
      expect(diagnostics.filter((it) => it.severity === 'error')).toHaveLength(severity === 'error' ? 1 : 0);
    });
  }
});

describeShared('real projects', () => {
  for (const group of ['conformance', 'corpus']) {
    for (const { name } of readdirSync(shared(group), { withFileTypes: true }).filter((it) => it.isDirectory())) {
      it(`${name} has no error`, async () => {
        const { diagnostics } = await analyze(readSources(shared(group, name)));
        expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
      });
    }
  }
});
