import type { JsonMap } from '../../templates/runtime/rules/json.js';
import type { Memory } from '../../templates/runtime/rules/memory.js';
import type { Call } from '../../templates/runtime/rules/scene.js';
import type { Journal, Project, Result, Session, View } from '../../templates/runtime/session/index.js';
import { create, reopen } from '../../templates/runtime/session/index.js';
import { findEntry } from '../../templates/runtime/session/project.js';
import { fakeTools } from './fakes.js';
import type { Scenario } from './scenario.js';

/** All that a scenario can check after a command. */
export interface Observation {
  readonly result: Result;
  /** With their real arguments, which events mask, and also those of a command that was then refused. */
  readonly calls: readonly Call[];
  readonly view: View;
  /** As it is now, so read it before the next command. */
  readonly memory: Memory;
}

/** Does one thing to the session. */
export type Player = (act: (session: Session) => Promise<Result>) => Promise<Observation>;

/** A session for a scenario. If `restoring`, it goes through a snapshot and JSON before each command. */
export function createPlayer(project: Project, scenario: Scenario, restoring: boolean): Player {
  let calls: Call[] = [];
  const journal: Journal = (call, run) => {
    calls.push(call);
    return run();
  };
  const options = { tools: fakeTools(project, scenario.tools), journal };
  // One id for both plays, since it goes into the tools' keys.
  let session = create(project, {}, { ...options, id: 'scenario', memory: memoryOf(project, scenario.memory) });

  return async (act) => {
    if (restoring) session = reopen(project, {}, JSON.parse(JSON.stringify(session.snapshot())), options);
    calls = [];
    const result = await act(session);
    const now = session;
    return {
      result,
      calls,
      view: now.view(),
      // It lists every skill, and few steps look at it.
      get memory() {
        return now.memory;
      },
    };
  };
}

/** A scenario's `memory` as the option of a session: by scope, then entry. */
export function memoryOf(project: Project, values: JsonMap = {}): Memory {
  const scopes = new Map<string, JsonMap>();
  for (const [key, value] of Object.entries(values)) {
    const entry = findEntry(project, undefined, key);
    if (!entry) throw new TypeError(`There is no entry \`${key}\`.`);
    scopes.set(entry.scope, { ...scopes.get(entry.scope), [entry.name]: value });
  }
  return Object.fromEntries(scopes);
}
