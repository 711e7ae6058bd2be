import { identify, rulesOf } from './calls.js';
import { isMap, type Json, type JsonMap, own } from './json.js';
import type { Write } from './memory.js';
import { asRefusal } from './refusal.js';
import { say, spell } from './responses.js';
import type { Call, Scene } from './scene.js';
import { checkValue, entryOf, write } from './writes.js';

/** How a tool's run ended, as plain JSON. */
export interface Outcome {
  /** What it threw, or that it timed out. It may have acted, and nothing else here counts. */
  readonly thrown?: string;
  readonly result?: Json;
  readonly writes?: JsonMap;
  readonly said?: readonly string[];
}

export interface Failure {
  readonly error: string;
  readonly unknown: boolean;
}

/** Applies what the tool did. Returns how it failed, if it did. The caller fires the triggers. */
export function settle(scene: Scene, { tool, args, key }: Call, outcome: Outcome): Failure | undefined {
  const { skill, state, events } = scene;
  const { onSuccess, onFailure } = rulesOf(skill, tool);
  const thrown = outcome.thrown ?? applyWrites(scene, outcome.writes ?? {});
  const unknown = thrown !== undefined;
  const result = unknown ? null : (outcome.result ?? null);
  const error = thrown ?? errorIn(result);

  if (unknown) {
    state.unsettled = { ...state.unsettled, [identify(skill, tool, args)]: key };
  } else {
    state.returned = { ...state.returned, [tool]: (own(state.returned, tool) ?? 0) + 1 };
    if (Object.values(state.unsettled).includes(key)) {
      state.unsettled = Object.fromEntries(Object.entries(state.unsettled).filter(([, held]) => held !== key));
    }
  }

  if (error === undefined) events.push({ type: 'tool_succeeded', skill: skill.id, tool, key, result });
  else events.push({ type: 'tool_failed', skill: skill.id, tool, key, error, result, unknown });
  for (const text of unknown ? [] : (outcome.said ?? [])) {
    events.push({ type: 'said', response: `tool.${tool}`, text, buttons: [] });
  }
  say(scene, error === undefined ? onSuccess : onFailure);
  return error === undefined ? undefined : { error, unknown };
}

export function errorIn(result: Json): string | undefined {
  if (!isMap(result)) return undefined;
  const { error, ok, message } = result;
  if (error) return spell(error);
  return ok === false ? spell(message ?? 'The tool returned ok: false.') : undefined;
}

/** All or nothing. Returns the rule that was broken: an outcome can come from a journal or straight from an app. */
function applyWrites(scene: Scene, writes: JsonMap): string | undefined {
  try {
    const checked = new Map<string, Write>();
    for (const [key, value] of Object.entries(writes)) {
      const entry = entryOf(scene.skill.find, key);
      checked.set(entry.key, { entry, value: checkValue(entry, value) });
    }
    write(scene, [...checked.values()], 'tool');
    return undefined;
  } catch (thrown) {
    return asRefusal(thrown).message;
  }
}
