import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Button, Event } from '../../../templates/runtime/rules/events.js';
import { inputOf } from '../../scenario/input.js';
import type { ScenarioStep } from '../../scenario/scenario.js';
import type { Conversation } from './conversation.js';
import { EventLine } from './event.js';
import { listOf, Words } from './words.js';

export function Transcript({ conversation }: { conversation: Conversation }): JSX.Element {
  const { playback, error, heldBack } = conversation;
  const turns = playback?.turns ?? [];
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [playback, error]);

  const tap = ({ title, values }: Button): void =>
    conversation.send(values ? { set: values, by: 'app' } : { message: title });
  const line = (event: Event, index: number): JSX.Element => (
    <EventLine key={index} event={event} tap={playback?.open ? undefined : tap} />
  );
  return (
    <div ref={log} class="log" role="log">
      {turns.length === 1 && !playback?.open && (
        <p class="hint">You play the user, the model and the tools. Start by activating a skill, as the model would.</p>
      )}
      {turns.map(({ move: { step }, events, refusal }, index) => (
        <div key={index} class="turn">
          {step && <Sent step={step} undo={() => conversation.rewind(index)} />}
          {events.map(line)}
          {refusal && (
            <p class="refusal">
              <b>Refused</b> <code>{refusal.code}</code>
              <br />
              <Words text={refusal.message} />
            </p>
          )}
        </div>
      ))}
      {playback?.drift && (
        <div class="drift" role="alert">
          <b>The conversation stopped fitting at {turns.length > 1 ? `move ${turns.length - 1}` : 'the start'}.</b>{' '}
          {playback.drift}
          {heldBack > 0 && ` ${heldBack} later ${heldBack === 1 ? 'move is' : 'moves are'} held back.`}
          {!playback.open && (
            <button type="button" onClick={conversation.accept}>
              {heldBack > 0 ? 'Play on anyway' : 'Keep it so'}
            </button>
          )}
        </div>
      )}
      {error && (
        <p class="refusal" role="alert">
          <Words text={error} />
        </p>
      )}
    </div>
  );
}

function Sent({ step, undo }: { step: ScenarioStep; undo: () => void }): JSX.Element {
  const input = inputOf(step);
  const back = (
    <button
      type="button"
      class="undo"
      title="Go back to before this"
      aria-label="Go back to before this"
      onClick={undo}
    >
      ↶
    </button>
  );
  if (typeof input !== 'object') {
    return (
      <div class="sent user">
        {back}
        <p class="bubble">{step.message}</p>
      </div>
    );
  }
  const { type, ...fields } = input.command;
  const parts = Object.values(fields).map((value) =>
    typeof value === 'object' ? listOf(value) : typeof value === 'boolean' ? (value ? 'yes' : 'no') : value,
  );
  return (
    <div class="sent">
      <span class={`tag ${input.by}`}>{input.by}</span>
      <code>
        <b>{type}</b> {parts.join(' ')}
      </code>
      {back}
    </div>
  );
}
