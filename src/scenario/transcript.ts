// A conversation in lines that a person can follow.

import type { Event } from '../../templates/runtime/rules/events.js';
import type { Json } from '../../templates/runtime/rules/json.js';
import { placeOf } from './expect.js';
import type { Exchange } from './play.js';
import type { Observation } from './player.js';
import type { ScenarioStep } from './scenario.js';

/** A value on one line, as it can be pasted into a scenario. */
export function inline(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value === 'object' && value !== null) {
    const fields = Object.entries(value).map(([key, item]) => `${inline(key)}: ${inline(item)}`);
    return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
  }
  const isWord = typeof value === 'string' && /^(?!(null|true|false|yes|no|on|off)$)[a-z_][\w./-]*$/i.test(value);
  return isWord ? value : JSON.stringify(value);
}

export function transcript(conversation: readonly Exchange[]): string[] {
  return conversation.flatMap(({ step, seen }) => [sent(step), ...answered(seen).map((line) => `  ${line}`)]);
}

function sent(step: ScenarioStep | undefined): string {
  if (!step) return 'app: start';
  const { by = 'model', expect: _, message, ...command } = step;
  if (message !== undefined) return `user: ${JSON.stringify(message)}`;
  const [[type, value]] = Object.entries(command) as [[string, Json]];
  return `${by}: ${type} ${inline(value)}`;
}

function answered({ result, calls, view }: Observation): string[] {
  const ran = calls.map(({ tool, args }) => `called ${tool} ${inline(args)}`);
  if (!result.ok) return [...ran, `refused as ${result.code}: ${result.message}`];
  const called = ran.values();
  const lines = result.events.flatMap((it) => (it.type === 'tool_called' ? called.next().value : told(it)) ?? []);
  return [...lines, `waiting: ${view.waiting}${view.skill === null ? '' : `, at ${placeOf(view)}`}`];
}

/** Absent for an event that the lines around it imply. */
function told(event: Event): string | undefined {
  switch (event.type) {
    case 'step_entered':
      return `visited ${event.step}`;
    case 'said':
      return `said ${event.response}${event.text === null ? '' : ` ${JSON.stringify(event.text)}`}`;
    case 'memory_set':
      return `set ${event.entry} to ${inline(event.value)}`;
    case 'tool_failed':
      return `${event.tool} ${event.unknown ? 'threw' : 'failed'}: ${event.error}`;
    case 'corrected':
      return `went back to ${event.step}`;
    case 'block_failed':
      return `${event.skill}/${event.block} failed: ${event.reason}`;
    case 'skill_cancelled':
      return `${event.skill} was cancelled: ${event.reason}`;
    case 'values_dropped':
      return `${event.skill} dropped its values: ${event.message}`;
    case 'skill_started':
    case 'skill_completed':
    case 'skill_paused':
    case 'skill_resumed':
    case 'skill_failed':
      return `${event.skill} ${event.type.slice('skill_'.length)}`;
    default:
      return undefined;
  }
}
