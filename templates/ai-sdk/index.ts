// The agent loop, for any project.
import type { Project } from '../runtime/session/index.js';
import { generate, stream } from './model.js';
import { playTurn } from './turn.js';
import type { Reply, StreamOptions, Turn, TurnOptions, TurnStream } from './types.js';

export type * from './types.js';

export function generateTurn(project: Project, options: TurnOptions): Promise<Turn> {
  return playTurn(project, options, (request) => generate(options, request));
}

export function streamTurn(project: Project, options: StreamOptions): TurnStream {
  const given: Reply[] = [];
  let over = false;
  let wake = (): void => {};
  let news: Promise<void>;
  const announce = (): void => {
    wake();
    news = new Promise((resolve) => {
      wake = resolve;
    });
  };
  announce();

  const turn = playTurn(
    project,
    options,
    (request) => stream(options, request),
    (reply) => {
      given.push(reply);
      announce();
    },
  );
  const end = (): void => {
    over = true;
    announce();
  };
  turn.then(end, end);

  async function* read(): AsyncGenerator<Reply> {
    for (let at = 0; at < given.length || !over; ) {
      if (at < given.length) yield given[at++] as Reply;
      else await news;
    }
    await turn;
  }
  return { replies: { [Symbol.asyncIterator]: read }, turn };
}
