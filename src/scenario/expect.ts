import { type Json, same } from '../../templates/runtime/rules/json.js';
import { read } from '../../templates/runtime/rules/memory.js';
import type { Project } from '../../templates/runtime/session/index.js';
import { findEntry } from '../../templates/runtime/session/project.js';
import type { Observation } from './player.js';
import type { Expectation } from './scenario.js';

export interface Mismatch {
  /** A key of `expect` or, where a restored session differs, the part that does. */
  readonly key: keyof Expectation | keyof Observation;
  readonly expected: Json;
  readonly actual: Json;
}

type Wanted = Required<Expectation>;

/** For each key, what happened, in the form of what was expected. */
const ACTUAL: { readonly [Key in keyof Wanted]: (seen: Observation, wanted: Wanted[Key], project: Project) => Json } = {
  refused: ({ result }) => (result.ok ? null : result.code),
  called: ({ calls }, wanted) =>
    calls.map(({ tool, args }, index) => (typeof wanted[index] === 'object' ? { [tool]: args } : tool)),
  said: (seen) => eventsOf(seen, 'said').map(({ response }) => response),
  texts: (seen) => eventsOf(seen, 'said').map(({ text }) => text),
  visited: (seen) => eventsOf(seen, 'step_entered').map(({ step }) => step),
  at: ({ view }) => placeOf(view),
  waiting: ({ view }) => view.waiting,
  paused: ({ view }) => view.paused,
  memory: ({ memory }, wanted, project) =>
    Object.fromEntries(
      Object.keys(wanted).map((key) => {
        const entry = findEntry(project, undefined, key);
        return [key, entry ? read(memory, entry) : null];
      }),
    ),
  shows: ({ view: { instructions } }, wanted) =>
    wanted.every((it) => instructions.includes(it)) ? wanted : instructions,
  hides: ({ view: { instructions } }, wanted) =>
    wanted.some((it) => instructions.includes(it)) ? instructions : wanted,
  offers: ({ view }, wanted) => {
    const offered = view.tools.map(({ name }) => name);
    return same(offered.toSorted(), wanted.toSorted()) ? wanted : offered;
  },
};

type Event = Extract<Observation['result'], { ok: true }>['events'][number];

function eventsOf<Type extends Event['type']>({ result }: Observation, type: Type): (Event & { type: Type })[] {
  return result.ok ? result.events.filter((event): event is Event & { type: Type } => event.type === type) : [];
}

/** Where a conversation waits, as `at` has it. */
export function placeOf({ skill, block, step }: Observation['view']): string | null {
  return block === null ? skill : `${skill}/${block}/${step}`;
}

export function mismatches(project: Project, expectation: Expectation, seen: Observation): Mismatch[] {
  return (Object.keys(expectation) as (keyof Wanted)[]).flatMap((key) => {
    const expected = expectation[key] as never;
    const actual = ACTUAL[key](seen, expected, project);
    return same(expected, actual) ? [] : { key, expected, actual };
  });
}
