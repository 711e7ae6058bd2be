import type { Event } from './events.js';
import type { Json, JsonMap } from './json.js';
import { type Entry, type Memory, read, withValue } from './memory.js';

export const MASK = '[set]';

/** Shorter values are masked only where they stand alone, or `7` would be cut out of every date. */
const MIN_PART = 3;

function leaves(value: Json): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(leaves);
  return typeof value === 'boolean' || value === '' ? [] : [String(value)];
}

/** The texts and numbers that these `pii` entries hold, longest first. */
export function secretsOf(entries: readonly Entry[], memories: readonly Memory[]): string[] {
  if (entries.length === 0) return [];
  const secrets = entries.flatMap((entry) => memories.flatMap((memory) => leaves(read(memory, entry))));
  return [...new Set(secrets)].sort((a, b) => b.length - a.length);
}

export function maskMemory(entries: readonly Entry[], memory: Memory): Memory {
  const held = entries.filter((entry) => read(memory, entry) !== null);
  return held.reduce((masked, entry) => withValue(masked, entry, MASK), memory);
}

export function maskText(text: string, secrets: readonly string[]): string {
  if (secrets.includes(text)) return MASK;
  return secrets.reduce((rest, secret) => (secret.length < MIN_PART ? rest : rest.replaceAll(secret, MASK)), text);
}

/** Masks by value, which also catches a secret that a tool echoes or the model passes on. */
export function mask(value: Json, secrets: readonly string[]): Json {
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value !== 'object') {
    const masked = maskText(String(value), secrets);
    return masked === String(value) ? value : masked;
  }
  if (Array.isArray(value)) return value.map((item) => mask(item, secrets));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [maskText(key, secrets), mask(item, secrets)]));
}

const DATA = ['value', 'args', 'result', 'error', 'message'];

export function maskEvent(event: Event, secrets: readonly string[]): Event {
  if (secrets.length === 0) return event;
  if (event.type === 'said') {
    const masked = event.text && maskText(event.masked ?? event.text, secrets);
    const buttons = event.buttons.map((button) => ({ ...button, title: maskText(button.title, secrets) }));
    return { ...event, buttons, ...(masked && masked !== event.text ? { masked } : {}) };
  }
  const data = Object.entries(event as object as JsonMap).filter(([field]) => DATA.includes(field));
  return { ...event, ...Object.fromEntries(data.map(([field, value]) => [field, mask(value, secrets)])) };
}
