import type { Analysis } from '../index.js';
import { load } from '../load/index.js';
import { playScenarios, type Subject, writeScenarios } from '../scenario/index.js';
import { outlineOf, panelsOf } from './outline.js';
import { playbackOf } from './playback.js';
import type { Api, Script, Status } from './protocol.js';
import { scenarioOf } from './record.js';
import { Rejection } from './rejection.js';
import { type Replay, replay } from './replay.js';

export type Handlers = {
  readonly [Name in keyof Api]: (request: Parameters<Api[Name]>[0]) => Promise<ReturnType<Api[Name]>>;
};

export interface Workbench {
  /** Takes the project as it now is. While that has errors, the last version without any is the one played. */
  update(analysis: Analysis): Promise<void>;
  readonly handlers: Handlers;
}

const MAX_MOVES = 2000;

/** All of `skillc dev` that needs no disk or network. `store` keeps a scenario's text, and tells where. */
export function createWorkbench(name: string, store: (name: string, text: string) => string): Workbench {
  let status: Status = { name, diagnostics: [], outline: undefined };
  let good: Subject | undefined;
  let broken = true;

  const subject = (): Subject => good ?? reject('The project has errors. Fix them first.');
  const play = ({ loaded }: Subject, script: Script): Promise<Replay> => {
    if (!script?.memory || !Array.isArray(script.moves) || script.moves.length === 0) reject('That is not a script.');
    if (script.moves.length > MAX_MOVES) reject(`A conversation has at most ${MAX_MOVES} moves here. Start again.`);
    return replay(loaded, script);
  };

  const handlers: Handlers = {
    status: async () => status,
    diagram: async ({ skill }) => panelsOf(subject().ir.skills.get(skill) ?? reject(`There is no skill \`${skill}\`.`)),
    async play(script) {
      const current = subject();
      return playbackOf(current.ir, await play(current, script));
    },
    async save({ name, script }) {
      if (broken) reject('The project has errors, so the scenario could not pass. Fix them first.');
      const current = subject();
      const conversation = await play(current, script);
      if (conversation.open) reject(`Choose what \`${conversation.open.tool}\` does first.`);
      const title = String(name).trim() || reject('The scenario needs a name.');
      const text = writeScenarios([scenarioOf(title, conversation)]);
      const [failure] = (await playScenarios(current, text)).failures;
      if (failure) reject(`Not saved, since \`skillc test\` would fail it: ${failure.message}`);
      return { file: store(title, text) };
    },
  };

  return {
    handlers,
    async update({ project, diagnostics }) {
      if (project) good = { ir: project, loaded: await load(project) };
      broken = !project;
      status = { name, diagnostics, outline: project ? outlineOf(project) : status.outline };
    },
  };
}

function reject(reason: string): never {
  throw new Rejection(reason);
}
