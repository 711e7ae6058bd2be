// The `set` command, as far as it is the same with and without a session.
import { passGate, prepare, type Request, request } from './calls.js';
import type { Event } from './events.js';
import { type Json, type JsonMap, own, same } from './json.js';
import { maskEvent, maskText, secretsOf } from './mask.js';
import type { Entry, Finder, Write } from './memory.js';
import { type Outcome, settle } from './outcome.js';
import { refuse } from './refusal.js';
import type { Scene } from './scene.js';
import { checkValue, entryOf, fits } from './writes.js';

export const VALIDATOR = 'run_after_setting_';

/** Work that needs tools: it yields each call, and is sent the outcome. */
export type Work<T = void> = Generator<Request, T, Outcome>;

/** `permit` may refuse an entry, before anything is told about the values that it takes. */
export function checkValues(find: Finder, values: JsonMap, permit?: (entry: Entry) => void): Write[] {
  const writes = new Map<string, Write>();
  for (const [key, given] of Object.entries(values)) {
    const entry = entryOf(find, key);
    permit?.(entry);
    const value = checkValue(entry, typeof given === 'string' ? understand(entry, given) : given);
    const twin = writes.get(entry.key);
    if (twin && !same(twin.value, value)) refuse('invalid_value', `\`${entry.key}\` is given two values.`);
    writes.set(entry.key, { entry, value });
  }
  return [...writes.values()];
}

/** The one value that the text can mean for this entry, or else the text. */
function understand(entry: Entry, text: string): Json {
  if (fits(entry, text)) return text;
  const plain = text.trim().toLowerCase();
  const isNumber = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(plain);
  const meanings = (entry.values ?? (isNumber ? [Number(plain)] : [true, false])).filter(
    (value) => String(value).toLowerCase() === plain || (isNumber && value === Number(plain)),
  );
  return meanings.length === 1 ? (meanings[0] ?? text) : text;
}

export function hasValidator({ tools, find }: Scene['skill'], { name, key }: Entry): boolean {
  return own(tools, VALIDATOR + name) !== undefined && find(name)?.key === key;
}

/** Runs the entry's validator, if the skill has one, and refuses the command if it fails. */
export function* validate(scene: Scene, { entry, value }: Write): Work {
  const tool = VALIDATOR + entry.name;
  if (value === null || !hasValidator(scene.skill, entry)) return;
  passGate(scene, tool);
  // It takes no arguments and a refusal counts no run, so the value must go into its key.
  const call = { ...prepare(scene, tool, { value }, 'validator'), args: {} };
  const asked = request(scene, call);
  const events: Event[] = [];
  const failure = settle({ ...scene, events }, call, yield asked);
  // The value may never reach memory as it is now, and then nothing later would know to mask it.
  const secrets = secretsOf(scene.skill.pii, [asked.memory, scene.state.memory]);
  if (failure) refuse('invalid_value', maskText(failure.error, secrets));
  for (const event of events) scene.events.push(maskEvent(event, secrets));
}
