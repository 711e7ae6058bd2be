// What a rule means, as a watcher of the runtime's events. The search and the replay both judge by this file.
import type { Event } from '../../templates/runtime/rules/events.js';
import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import type { Condition } from '../ir/index.js';
import type { Rule } from './rule.js';

/** A rule holds if each of its demands does. `never` is no rule's: it tells whether the tool can run at all. */
export type Demand =
  | { readonly kind: 'after'; readonly name: string; readonly worded: boolean }
  | { readonly kind: 'only_if'; readonly condition: Condition }
  | { readonly kind: 'at_most_once' | 'never' };

export type Claim = Demand & { readonly skill: string; readonly tool: string };

export function claimsOf({ skill, tool, after, onlyIf, atMostOnce }: Rule): Claim[] {
  const demands: Demand[] = after.map((each) => ({ kind: 'after', ...each }));
  if (onlyIf) demands.push({ kind: 'only_if', condition: onlyIf });
  if (atMostOnce) demands.push({ kind: 'at_most_once' });
  return demands.map((demand) => ({ ...demand, skill: skill.id, tool }));
}

export interface Watch {
  /** `safe`: nothing that follows in this run can break the claim. */
  readonly run: 'safe' | 'active' | 'paused';
  readonly succeeded: boolean;
}

export const SAFE: Watch = { run: 'safe', succeeded: false };

/** What happens in a pause is another task's, but a button can make one of the paused skills validate. */
function isOfRun({ run }: Watch, tool: string): boolean {
  return run === 'active' || (run === 'paused' && tool.startsWith(VALIDATOR));
}

/** The awaited response, with no variant that applies. The user has heard nothing, so it does not count. */
export function isSilence(claim: Claim, event: Event): boolean {
  if (claim.kind !== 'after' || event.type !== 'said') return false;
  return claim.worded && event.response === claim.name && event.text === null;
}

/** `run` says that the tool runs here, which for `only_if` is a breach unless the condition holds. */
export function observe(claim: Claim, watch: Watch, event: Event): Watch | 'run' | 'twice' {
  if (event.type === 'skill_started' && event.skill === claim.skill) return { run: 'active', succeeded: false };
  if (watch.run === 'safe') return watch;
  const awaits = (name: string): boolean => claim.kind === 'after' && claim.name === name;
  switch (event.type) {
    case 'skill_paused':
    case 'skill_resumed':
      return event.skill === claim.skill
        ? { ...watch, run: event.type === 'skill_paused' ? 'paused' : 'active' }
        : watch;
    case 'skill_completed':
    case 'skill_cancelled':
    case 'skill_failed':
      return event.skill === claim.skill ? SAFE : watch;
    case 'said':
      return watch.run === 'active' && awaits(event.response) && !isSilence(claim, event) ? SAFE : watch;
    case 'tool_called':
      return claim.kind !== 'at_most_once' && event.tool === claim.tool && isOfRun(watch, event.tool) ? 'run' : watch;
    case 'tool_succeeded':
      if (!isOfRun(watch, event.tool)) return watch;
      if (claim.kind !== 'at_most_once' || event.tool !== claim.tool)
        return watch.run === 'active' && awaits(event.tool) ? SAFE : watch;
      return watch.succeeded ? 'twice' : { ...watch, succeeded: true };
    default:
      return watch;
  }
}

/** Whether any claim can care. */
export function isWatched({ type }: Event): boolean {
  return type === 'said' || type === 'tool_succeeded' || type.startsWith('skill_');
}
