import type { Json, JsonMap } from '../../templates/runtime/rules/json.js';
import type { Outcome } from '../../templates/runtime/rules/outcome.js';
import type { ToolContextOf } from '../../templates/runtime/rules/run-tool.js';
import type { Project } from '../../templates/runtime/session/index.js';
import type { FakeOutcome, Fakes } from './scenario.js';

export type FakeTool = (args: JsonMap, context: ToolContextOf<Record<string, Json>>) => Json | undefined;

/** Acts as a real tool would, through its context, so that every write rule applies. */
export function fakeTool(given: Fakes[string]): FakeTool {
  const outcomes: readonly FakeOutcome[] = [given].flat();
  let calls = 0;
  return (_, context) => {
    const { sets = {}, says = [], returns, throws } = outcomes[calls++] ?? outcomes.at(-1) ?? {};
    for (const [key, value] of Object.entries(sets)) context.memory.set(key, value);
    for (const text of says) context.say(text);
    if (throws !== undefined) throw new Error(throws);
    return returns;
  };
}

const succeed: FakeTool = () => undefined;

/** The `tools` option of a session in which every tool is faked. One that is not listed succeeds and does nothing. */
export function fakeTools(project: Project, fakes: Fakes = {}): Record<string, FakeTool> {
  const tools: Record<string, FakeTool> = Object.create(null);
  for (const skill of project.skills.values()) for (const name of Object.keys(skill.tools ?? {})) tools[name] = succeed;
  for (const [name, outcomes] of Object.entries(fakes)) tools[name] = fakeTool(outcomes);
  return tools;
}

/** The fake that repeats a run which a session's `journal` saw. */
export function fakeOf({ thrown, writes = {}, said = [], result = null }: Outcome): FakeOutcome {
  if (thrown !== undefined) return { throws: thrown };
  return {
    ...(Object.keys(writes).length > 0 && { sets: writes }),
    ...(said.length > 0 && { says: said }),
    ...(result !== null && { returns: result }),
  };
}
