import type { Event } from './events.js';
import type { Json, JsonMap } from './json.js';
import { type Entry, type Memory, read, withValues } from './memory.js';

export const MASK = '[set]';

/** A shorter value is masked only where it is the whole text, or `7` would be cut out of every date. */
const MIN_WORD = 3;
/** A shorter value is masked only where it is a whole word or number, or a PIN would be cut out of an amount. */
const MIN_PART = 6;
/** Two characters of one word or number. Other scripts do not always put spaces between words. */
const JOINED = /^(\d\d|[a-z]{2})$/i;

/** The ways in which a tool is likely to echo a text. */
function spellings(text: string): string[] {
  const inUrl = encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));
  return [text, text.toLowerCase(), text.toUpperCase(), JSON.stringify(text).slice(1, -1), inUrl];
}

function leaves(value: Json): string[] {
  if (typeof value === 'boolean' || value === null || value === '') return [];
  if (typeof value !== 'object') return spellings(String(value));
  // A key with a number in it is more likely an account than the name of a field.
  const keys = Array.isArray(value) ? [] : Object.keys(value).filter((key) => /\d{3}/.test(key));
  return [...keys, ...Object.values(value)].flatMap(leaves);
}

/** The texts and numbers that these `pii` entries hold, longest first. */
export function secretsOf(entries: readonly Entry[], memories: readonly Memory[]): string[] {
  if (entries.length === 0) return [];
  const secrets = entries.flatMap((entry) => memories.flatMap((memory) => leaves(read(memory, entry))));
  return [...new Set(secrets)].sort((a, b) => b.length - a.length);
}

export function maskMemory(entries: readonly Entry[], memory: Memory): Memory {
  const held = entries.filter((entry) => read(memory, entry) !== null);
  return withValues(
    memory,
    held.map((entry) => ({ entry, value: MASK })),
  );
}

export function maskText(text: string, secrets: readonly string[]): string {
  if (secrets.includes(text)) return MASK;
  let masked = text;
  for (const secret of secrets) {
    if (secret.length < MIN_WORD) continue;
    masked = masked.replaceAll(secret, (_, at: number, whole: string) => {
      const end = at + secret.length;
      const touches = JOINED.test(whole.slice(at - 1, at + 1)) || JOINED.test(whole.slice(end - 1, end + 1));
      return touches && secret.length < MIN_PART ? secret : MASK;
    });
  }
  return masked;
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
