import { fits } from '../../templates/runtime/rules/writes.js';
import type { Loss } from '../../templates/runtime/session/changes.js';
import { type Entry, type Json, keyOf, type Project, stepsOf } from '../ir/index.js';

/** An entry whose saved value may no longer do. Memory outlasts its skill, so this holds wherever one waits. */
export interface Misfit {
  readonly reason: Loss;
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
  const steps = [...next.skills.values()].flatMap(stepsOf);
  const collected = new Set(steps.flatMap((step) => (step.kind === 'collect' ? keyOf(step.entry) : [])));
  return [...entriesOf(old)].flatMap(([entry, was]): Misfit | [] => {
    const now = entries.get(entry);
    if (!now) return [];
    if (hasNarrowed(was, now)) return { reason: 'memory_misfit', entry, was: typeOf(was), now: typeOf(now) };
    if (!was.settable || now.settable || collected.has(entry)) return [];
    const rule = now.inferred ? 'read by a gate' : 'not llm_settable';
    return { reason: 'memory_untrusted', entry, was: 'the model may set it', now: rule };
  });
}
