import { useEffect, useState } from 'preact/hooks';
import type { JsonMap } from '../../../templates/runtime/rules/json.js';
import type { FakeOutcome, ScenarioStep } from '../../scenario/scenario.js';
import type { Move, Playback, Script, Status } from '../protocol.js';
import { useAnswer } from './server.js';

export interface Conversation {
  readonly playback: Playback | undefined;
  readonly error: string | undefined;
  /** As far as it was played. */
  readonly script: Script;
  /** The moves after the one that stopped fitting. They are kept until the author makes another. */
  readonly heldBack: number;
  send(...steps: readonly ScenarioStep[]): void;
  /** Says what the open call does. */
  settle(fake: FakeOutcome): void;
  /** Keeps this many moves. With none, even the tools of the start are asked for again. */
  rewind(count: number): void;
  /** Takes the last turn as it now goes, and plays on. */
  accept(): void;
  seed(memory: JsonMap): void;
}

const START: Move = { outcomes: [] };

/** `status.name` keys the script in this tab's storage, so that it outlives a reload of the page. */
export function useConversation(status: Status): Conversation {
  const key = `skillc dev ${status.name}`;
  const [script, setScript] = useState<Script>(
    () => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? { memory: {}, moves: [START] },
  );
  const { value: playback, request, error } = useAnswer('play', status.outline && script, status);
  const played = playback?.turns.map(({ move }) => move) ?? [];
  // A move that is made before the last one has been answered must not take its place.
  const isBehind = request !== script && error === undefined;
  const rest = request?.moves.slice(played.length) ?? [];

  // Remembers how each new move went, to tell when it goes otherwise after an edit.
  const noted = request?.moves.map((move, index) => (move.course ? move : (played[index] ?? move)));
  const isNew = request === script && noted?.some((move, index) => move.course !== script.moves[index]?.course);
  useEffect(() => {
    if (isNew && noted) setScript((now) => (now === request ? { ...now, moves: noted } : now));
  }, [isNew, noted, request]);
  useEffect(() => sessionStorage.setItem(key, JSON.stringify(script)), [key, script]);

  const setMoves = (moves: readonly Move[]): void =>
    setScript(({ memory }) => ({ memory, moves: moves.length > 0 ? moves : [START] }));
  return {
    playback,
    error,
    script: { memory: script.memory, moves: played },
    heldBack: rest.length,
    send: (...steps) =>
      setMoves([...(isBehind ? script.moves : played), ...steps.map((step) => ({ step, outcomes: [] }))]),
    settle(fake) {
      const { step, outcomes } = played.at(-1) ?? START;
      setMoves([
        ...played.slice(0, -1),
        { step, outcomes: [...outcomes, { tool: playback?.open?.tool ?? '', fake }] },
        ...rest,
      ]);
    },
    rewind: (count) => setMoves(played.slice(0, count)),
    accept: () => setMoves([...played, ...rest]),
    seed: (memory) => setScript(({ moves }) => ({ memory, moves })),
  };
}
