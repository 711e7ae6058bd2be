import { fits } from '../../templates/runtime/rules/writes.js';

import { type Entry, type Json, keyOf, type Project } from '../ir/index.js';

/** An entry whose saved value may no longer fit. Memory outlasts its skill, so this holds wherever one waits. */
export interface Misfit {
  readonly entry: string;
  readonly was: string;
  readonly now: string;
}

/** One of each kind of value that a type tells apart. */
const SAMPLES: readonly Json[] = [true, false, '', 1, 0.5, [], {}];

export function entriesOf({ entries, skills }: Project): Map<string, Entry> {
  const all = [entries, ...[...skills.values()].map((skill) => skill.entries)].flatMap((scope) => [...scope.values()]);
  return new Map(all.map((entry) => [keyOf(entry), entry]));
}

function hasNarrowed(old: Entry, now: Entry): boolean {
  if (now.items && !old.items && !old.values) return true;
  if (now.values && !old.values && old.type !== 'bool') return true;
  return (old.values ?? (old.items ? [old.items] : SAMPLES)).some((value) => fits(old, value) && !fits(now, value));
}

function typeOf({ type, values, items }: Entry): string {
  if (items) return `a list of ${JSON.stringify(items)}`;
  return values ? `one of ${JSON.stringify(values)}` : type;
}

export function misfits(old: Project, next: Project): Misfit[] {
  const entries = entriesOf(next);
  return [...entriesOf(old)].flatMap(([entry, was]) => {
    const now = entries.get(entry);
    return now && hasNarrowed(was, now) ? { entry, was: typeOf(was), now: typeOf(now) } : [];
  });
}
