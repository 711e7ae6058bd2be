// One turn: the app's input, then model calls until it is the user's turn. It reads no clock and draws no lots.
import type { Project } from '../runtime/session/index.js';
import { type Sent, sendBatch } from './batch.js';
import { batchEndsTurn } from './floor.js';
import { messageOf, resultsOf, textOf, withOwnIds } from './history.js';
import { ABORTED, type Ask } from './model.js';
import { open } from './opening.js';
import { Play } from './play.js';
import { systemPrompt } from './prompt.js';
import { asksToConfirm, wentWrong } from './stale.js';
import { offeredTools } from './tools.js';
import type { Reply, Turn, TurnOptions } from './types.js';

const busy = new WeakSet<object>();

export async function playTurn(
  project: Project,
  options: TurnOptions,
  ask: Ask,
  onReply?: (reply: Reply) => void,
): Promise<Turn> {
  // The second message would count as the answer to a question that the first has yet to show.
  if (busy.has(options.session)) throw new Error('This session is in a turn. Await that one, and pass on its history.');
  busy.add(options.session);
  try {
    const play = new Play(project, options, ask, onReply);
    const { events, needsModel, failure } = await open(play);
    return needsModel ? await consult(play) : play.finish(events, failure);
  } finally {
    busy.delete(options.session);
  }
}

async function consult(play: Play): Promise<Turn> {
  const { project, options, history } = play;
  const { context, abortSignal, maxModelCalls = 10 } = options;

  for (let count = 0; count < maxModelCalls; count++) {
    if (abortSignal?.aborted) return play.finish([], ABORTED);
    const { view } = play;
    const system = systemPrompt(project, view, context);
    const answer = await play.ask({ system, messages: history, tools: offeredTools(project, view) });
    if ('failure' in answer) return play.finish([], answer.failure);

    const parts = withOwnIds(answer.parts, history);
    const calls = parts.filter((part) => part.type === 'tool-call');
    const words = textOf(parts);
    if (calls.length === 0) {
      if (words) {
        play.words.add(words);
        history.push(messageOf(parts, true));
      }
      return play.finish([], play.hasSpoken ? undefined : { kind: 'empty', message: 'The model gave no reply.' });
    }

    const batch = await sendBatch(play, view, calls);
    const spoke = words !== '' && wordsStand(batch);
    if (spoke) play.words.add(words);
    const closing = batchEndsTurn(project, play.view, batch, spoke);
    history.push(messageOf(parts, spoke), resultsOf(batch, closing));
    if (closing) return play.finish(batch.flatMap((sent) => (sent.ok ? sent.events : [])));
  }
  return play.finish([], { kind: 'loop', message: `The model did not finish in ${maxModelCalls} calls.` });
}

/**
 * Words beside calls were written in the belief that these would run. If they did not, neither the user nor the history
 * gets the words, unless they are what an `instructions` step asked for and that step is now over.
 */
function wordsStand(batch: readonly Sent[]): boolean {
  if (batch.some(({ ok, command }) => ok && command.type === 'advance')) return true;
  return !batch.some((sent) => wentWrong(sent) || asksToConfirm(sent));
}
