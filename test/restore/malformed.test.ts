import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SnapshotError } from '../../templates/runtime/session/index.js';
import { loaded } from '../support/project.js';
import { readSources } from '../support/sources.js';
import { failureOf, give, restored, stored } from './support.js';

const folder = join(import.meta.dirname, 'fixtures/format-1');
const project = await loaded(readSources(folder));
const fixtures = JSON.parse(readFileSync(join(folder, 'snapshots.json'), 'utf8'));
const snapshotOf = (name: string) => structuredClone(fixtures[name].snapshot);
const refusal = (given: unknown) => failureOf(() => restored(project, given, { onConflict: 'cancel' }));

it.each([[undefined], [null], [7], [[]], [{}], [''], ['null'], [{ version: '1' }], [{ version: 1 }]])(
  'calls %j malformed',
  (given) => {
    expect(refusal(given)).toMatchObject({ name: 'SnapshotError', code: 'malformed' });
  },
);

it('names a version that it does not know', () => {
  const error = refusal({ version: 2 });
  expect([error.code, error.message]).toEqual(['unknown_version', expect.stringContaining('version 2')]);
});

it('refuses text that is cut anywhere, and quotes none of it', () => {
  const text = JSON.stringify(snapshotOf('at instructions'));
  const messages = Array.from(text, (_, end) => refusal(text.slice(0, end))?.message);
  expect(new Set(messages)).toEqual(new Set(['The snapshot is cut short or malformed: its text is not JSON.']));
});

it('names the field that is wrong', () => {
  const snapshot = snapshotOf('at a confirmation');
  delete snapshot.active.runs[0].frames[0].pending.key;
  expect(refusal(snapshot).message).toContain('`active.runs.0.frames.0.pending.key`');
});

const top = (snapshot) => snapshot.active.runs.at(-1).frames.at(-1);
const CALLED = 'at an answered question in a called block';

it.each([
  ['a wait that its step cannot have', CALLED, (s) => Object.assign(top(s), { waiting: 'instructions' })],
  ['a wait for a tool, which would run it', 'at a confirmation', (s) => Object.assign(top(s), { waiting: 'tool' })],
  ['a confirmation without a call', 'at a confirmation', (s) => Object.assign(top(s), { pending: null })],
  ['a call without a confirmation', 'at a confirmation', (s) => Object.assign(top(s), { waiting: 'failed' })],
  ["another step's tool", 'at a confirmation', (s) => Object.assign(top(s).pending, { tool: 'file_claim' })],
  ['a call that lost its block', CALLED, (s) => s.active.runs[0].frames.pop()],
  ['a skill that lost its resolver', 'waiting for a precondition', (s) => s.active.runs.pop()],
  ['a fully controlled skill with no block', 'at instructions', (s) => s.active.runs[0].frames.pop()],
  ['a trail that is cut short', 'at instructions', (s) => top(s).steps.pop()],
  ['a skill that runs twice', 'at instructions', (s) => s.paused.push(s.active)],
  ['a task before the start', 'at instructions', (s) => Object.assign(s, { phase: 'new' })],
  ['a running skill without memory', 'at instructions', (s) => delete s.memory.claim],
  ['a value that is not JSON', 'at instructions', (s) => Object.assign(s.memory.claim, { details: new Date() })],
])('refuses %s, whatever `onConflict` says', (_, name, damage) => {
  const snapshot = snapshotOf(name);
  damage(snapshot);
  expect(refusal(snapshot)).toMatchObject({ code: 'malformed' });
});

function* fieldsOf(value): Generator<[object, string]> {
  for (const key of typeof value === 'object' && value ? Object.keys(value) : []) {
    yield [value, key];
    yield* fieldsOf(value[key]);
  }
}

it.each(Object.keys(fixtures))('throws its own error or works, whichever field is damaged: %s', async (name) => {
  const snapshot = snapshotOf(name);
  for (const [holder, key] of [...fieldsOf(snapshot)]) {
    const right = holder[key];
    for (const wrong of [undefined, null, true, 1.5, 'constructor', 'END', [], {}]) {
      holder[key] = wrong;
      const error = refusal(snapshot);
      if (error) {
        expect(error).toBeInstanceOf(SnapshotError);
        continue;
      }
      const session = restored(project, snapshot, { onConflict: 'restart' });
      session.view();
      for (const input of fixtures[name].next) await give(session, input);
      expect(refusal(stored(session)), `${key}: ${JSON.stringify(wrong)}`).toBeUndefined();
    }
    holder[key] = right;
  }
});

it('shares nothing with the snapshots that it takes and gives', () => {
  for (const name of Object.keys(fixtures)) {
    const given = snapshotOf(name);
    const session = restored(project, given);
    for (const [holder, key] of [...fieldsOf(given), ...fieldsOf(session.snapshot())]) holder[key] = 'overwritten';
    expect(stored(session)).toEqual(snapshotOf(name));
  }
});
