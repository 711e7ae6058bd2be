// The conversation as the author sees it: replies, and beside them, dimmed, what the runtime did.
import type { Reply } from '../../templates/ai-sdk/types.js';
import type { Event } from '../../templates/runtime/rules/events.js';
import type { View } from '../../templates/runtime/session/index.js';
import { type Console, printable } from './console.js';

const indented = (text: string, depth: number): string => printable(text).replaceAll('\n', `\n${' '.repeat(depth)}`);

export function note(console: Console, text: string): void {
  console.write(console.colors.dim(`  ${indented(text, 2)}`));
}

export function warn(console: Console, text: string): void {
  console.write(console.colors.yellow(`  ${indented(text, 2)}`));
}

export function say(console: Console, { text, response }: Pick<Reply, 'text' | 'response'>): void {
  const { bold, cyan } = console.colors;
  console.write(`${bold(cyan('agent>'))} ${indented(text?.trimEnd() ?? `(${response}, which the app words)`, 7)}`);
}

export function placeOf({ skill, block, step, waiting, paused }: View): string {
  const place = [skill, block, step].filter((part) => part !== null).join('/');
  return `${place ? `${place}: ` : ''}${waiting}${paused.length > 0 ? `; paused: ${paused.join(', ')}` : ''}`;
}

/** `isFaked` marks each run of a fake, so that nobody takes it for the real thing. */
export function traceOf(event: Event, isFaked: (skill: string, tool: string) => boolean): string | undefined {
  switch (event.type) {
    case 'tool_called':
      return `${isFaked(event.skill, event.tool) ? 'fake' : 'real'} ${event.tool} ${JSON.stringify(event.args)}`;
    case 'tool_succeeded':
      return event.result === null ? undefined : `${event.tool} returned ${JSON.stringify(event.result)}`;
    case 'tool_failed':
      return `${event.tool} ${event.unknown ? 'threw' : 'failed'}: ${event.error}`;
    case 'memory_set':
      return `${event.entry} = ${JSON.stringify(event.value)}`;
    case 'corrected':
      return `back to ${event.step}`;
    case 'skill_started':
    case 'skill_completed':
    case 'skill_paused':
    case 'skill_resumed':
      return `${event.skill} ${event.type.slice('skill_'.length)}`;
    case 'skill_cancelled':
    case 'skill_failed':
      return `${event.skill} ${event.type.slice('skill_'.length)}: ${event.reason}`;
    case 'block_failed':
      return `${event.skill}/${event.block} failed: ${event.reason}`;
    case 'values_dropped':
      return `values dropped: ${event.message}`;
    default:
      return undefined;
  }
}
