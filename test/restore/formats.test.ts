// Users hold snapshots like these. Never change one, nor its project: for a new format, add a folder.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { VERSION } from '../../templates/runtime/session/snapshot.js';
import { loaded } from '../support/project.js';
import { readSources } from '../support/sources.js';
import { placeOf, play, restored, stored } from './support.js';

const fixtures = join(import.meta.dirname, 'fixtures');
const versions = Array.from({ length: VERSION }, (_, index) => index + 1);

/** As a database may give it back, such as from a `jsonb` column. */
const reordered = (snapshot: object) =>
  JSON.parse(JSON.stringify(snapshot), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );

it('has a fixture of each format', () => {
  expect(readdirSync(fixtures)).toEqual(versions.map((version) => `format-${version}`));
});

describe.each(versions)('format %i', async (version) => {
  const folder = join(fixtures, `format-${version}`);
  const project = await loaded(readSources(folder));
  const cases = Object.entries(JSON.parse(readFileSync(join(folder, 'snapshots.json'), 'utf8')));

  it.each(cases)('opens whole and goes on with the same keys: %s', async (_, fixture) => {
    const { snapshot, at, waiting, next, reaches, keys } = fixture;
    for (const given of [snapshot, reordered(snapshot), JSON.stringify(snapshot)]) {
      const session = restored(project, given);
      expect([placeOf(session), session.view().waiting]).toEqual([at, waiting]);
      if (version === VERSION) expect(stored(session)).toEqual(snapshot);
      const events = await play(session, next);
      expect(placeOf(session)).toBe(reaches);
      expect(events.filter(({ type }) => type === 'tool_called').map(({ key }) => key)).toEqual(keys);
    }
  });

  it('has each kind of waiting', () => {
    const kinds = 'blocked collect confirm declined ended failed idle instructions listen'.split(' ');
    expect(cases.map(([, { waiting }]) => waiting)).toEqual(expect.arrayContaining([...kinds, 'prose']));
  });
});
