// What the model is told of events, in messages that every provider takes: the user first, each call with its result,
// and the assistant last. The events come from the session with their `pii` values masked.
import type { ModelMessage, ToolResultPart } from 'ai';
import type { Event, Said } from '../runtime/rules/events.js';
import { isMap, type JsonMap } from '../runtime/rules/json.js';
import type { Sent } from './batch.js';
import { sections } from './prompt.js';
import { portable } from './tools.js';
import type { History, Part } from './types.js';

const wordsOf = ({ masked, text, response }: Said): string => masked ?? text ?? `(${response})`;

/** The responses among these events, as the model may see them. */
export function saidIn(events: readonly Event[]): string[] {
  return events.flatMap((event) => (event.type === 'said' ? wordsOf(event) : []));
}

function reportOf(event: Event): JsonMap | undefined {
  switch (event.type) {
    case 'said':
      return { said: wordsOf(event) };
    case 'tool_succeeded':
      return { tool: event.tool, result: event.result };
    case 'tool_failed': {
      const { tool, error, result, unknown } = event;
      return { tool, error, ...(unknown ? { outcome: 'unknown: it may have acted' } : { result }) };
    }
    case 'confirmation_asked':
    case 'confirmation_withdrawn':
      return { [event.type]: event.tool };
    case 'skill_started':
    case 'skill_completed':
      return { [event.type]: event.skill };
    case 'skill_cancelled':
    case 'skill_failed':
      return { [event.type]: event.skill, reason: event.reason };
    case 'block_failed':
      return { [event.type]: event.block, reason: event.reason };
    case 'values_dropped':
      return { [event.type]: event.skill, reason: event.message };
    default:
      return undefined;
  }
}

/** `closing` leaves out the responses, for when the assistant's last message is about to hold them. */
export function report(events: readonly Event[], closing: boolean): JsonMap[] {
  return events.flatMap<JsonMap>((event) => (closing && event.type === 'said' ? [] : (reportOf(event) ?? [])));
}

/** What the user typed, then the app's notes. The one must not pass for the other. */
export function userText(message: string | undefined, notes: readonly string[]): string {
  return sections(message?.replace(/\[(?=\s*app\s*:)/gi, '('), notes.length > 0 && `[App: ${notes.join(' ')}]`);
}

export function resultsOf(batch: readonly Sent[], closing: boolean): ModelMessage {
  const content = batch.map((sent): ToolResultPart => {
    const { toolCallId, toolName } = sent.call;
    const value = sent.ok
      ? { ok: true, events: report(sent.events, closing) }
      : { ok: false, code: sent.code, message: sent.message };
    const output = { type: sent.ok ? 'text' : 'error-text', value: JSON.stringify(value) } as const;
    return { type: 'tool-result', toolCallId, toolName: portable(toolName), output };
  });
  return { role: 'tool', content };
}

/** Some servers give all calls one id, or none, or count anew in each answer. Others refuse a history with such ids. */
export function withOwnIds(parts: readonly Part[], history: History): Part[] {
  const taken = new Set(['']);
  for (const { role, content } of history) {
    if (role === 'tool') for (const part of content) if (part.type === 'tool-result') taken.add(part.toolCallId);
  }
  return parts.map((part) => {
    if (part.type !== 'tool-call') return part;
    let { toolCallId } = part;
    for (let count = taken.size; taken.has(toolCallId); count++) toolCallId = `call_${count}`;
    taken.add(toolCallId);
    return { ...part, toolCallId };
  });
}

/** Providers refuse a history that has a blank text, an impossible name, or arguments that are no object. */
export function messageOf(parts: readonly Part[], withWords: boolean): ModelMessage {
  const content = parts.flatMap((part): Part[] => {
    if (part.type === 'text') return withWords && part.text.trim() ? [part] : [];
    if (part.type === 'reasoning') return [part];
    return [{ ...part, toolName: portable(part.toolName), input: isMap(part.input) ? part.input : {} }];
  });
  return { role: 'assistant', content };
}

export function textOf(parts: readonly Part[]): string {
  const texts = parts.map((part) => (part.type === 'text' ? part.text : ''));
  return texts.join('').trim();
}
