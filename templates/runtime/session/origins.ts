// A session does not remember who wrote a value, so a snapshot says who could have. Under stricter rules, a value that
// the model was free to make up must not pass for the user's yes, nor for a tool's finding.
import { awaited } from '../machine/plan.js';
import { own, same } from '../rules/json.js';
import { type Entry, read } from '../rules/memory.js';
import { findEntry, findPlan, type Project } from './project.js';
import { type Run, tasksOf } from './state.js';
import type { Standing } from './turn.js';

function isWritableByModel({ skills }: Project, { scope, key, settable }: Entry): boolean {
  if (settable) return true;
  if (scope !== 'project') return skills.get(scope)?.collects.has(key) ?? false;
  for (const { collects } of skills.values()) if (collects.has(key)) return true;
  return false;
}

function isAskOnly({ skills, consents }: Project, { scope, key }: Entry): boolean {
  return (scope === 'project' ? consents : skills.get(scope)?.askOnly)?.has(key) ?? false;
}

/** The `settable` and `unasked` of a snapshot. */
export function originsOf({ project, state }: Standing): { settable: string[]; unasked: string[] } {
  const settable: string[] = [];
  const unasked: string[] = [];
  for (const [scope, values] of Object.entries(state.memory)) {
    const entries = project.scopes.get(scope)?.byName;
    for (const [name, value] of Object.entries(values)) {
      if (value === null) continue;
      const entry = entries?.get(name);
      if (!entry || same(value, entry.initial)) {
        unasked.push(`${scope}.${name}`);
        continue;
      }
      if (entry.settable) settable.push(entry.key);
      // No other project entry can become consent without a new type, and asking would take a pass over the skills.
      const matters = scope !== 'project' || entry.settable || entry.inferred;
      if (matters && !isAskOnly(project, entry) && isWritableByModel(project, entry)) unasked.push(entry.key);
    }
  }
  return { settable: settable.sort(), unasked: unasked.sort() };
}

/** The way through a block that has ended is not kept, so it is given the benefit of the doubt, but never for a yes. */
function wasAwaited(project: Project, { skill, entered, frames }: Run, { key, type }: Entry): boolean {
  return entered.some((block) => {
    const plan = findPlan(project, skill, block);
    const frame = frames.find((each) => each.block === block);
    if (!plan || (!frame && type === 'bool')) return false;
    const passed = frame ? [...frame.trail, frame.step].map(plan.step) : [...plan.steps.values()];
    return passed.some((step) => awaited(step).includes(key));
  });
}

/** The entries whose values may come from the model, which may no longer write them: a new gate must not take its word. */
export function untrusted({ project, state }: Standing, settable: readonly string[]): Entry[] {
  return settable.flatMap((key) => {
    const entry = findEntry(project, undefined, key);
    return entry && !isWritableByModel(project, entry) && !same(read(state.memory, entry), entry.initial) ? entry : [];
  });
}

/** The entries that have become ask-only, and whose values would let a step pass without asking. */
export function earlyConsents({ project, state }: Standing, unasked: readonly string[]): Entry[] {
  return unasked.flatMap((key) => {
    const entry = findEntry(project, undefined, key);
    if (!entry || !isAskOnly(project, entry) || same(read(state.memory, entry), entry.initial)) return [];
    const runs = tasksOf(state).flatMap((task) => task.runs);
    // A skill that has ended asks nothing until it starts again, which resets its memory.
    const isLive = entry.scope === 'project' || runs.some(({ skill }) => skill === entry.scope);
    return isLive && !runs.some((run) => wasAwaited(project, run, entry)) ? entry : [];
  });
}

/** A block that is gone may be back under another name, where its old consent must not count. */
export function enteredNow(project: Project, skill: string, entered: readonly string[]): string[] {
  const blocks = own(project.machines, skill) ?? {};
  return entered.every((block) => own(blocks, block))
    ? [...entered]
    : [...new Set([...entered, ...Object.keys(blocks)])];
}
