import type { JSX } from 'preact';
import type { Button, Event } from '../../../templates/runtime/rules/events.js';
import { bare, listOf, spell, Words } from './words.js';

export function EventLine({
  event,
  tap,
}: {
  event: Event;
  tap: ((button: Button) => void) | undefined;
}): JSX.Element | null {
  if (event.type === 'said') {
    return (
      <div class="said">
        <p class="bubble" title={event.response}>
          {event.text ?? <code>{event.response}</code>}
        </p>
        {event.buttons.map((button) => (
          <button
            type="button"
            key={button.payload}
            title={button.payload}
            disabled={!tap}
            onClick={() => tap?.(button)}
          >
            {button.title}
          </button>
        ))}
      </div>
    );
  }
  const [tone, text] = told(event) ?? [];
  return text === undefined ? null : (
    <p class={`event ${tone}`}>
      <Words text={text} />
    </p>
  );
}

/** Absent for an event that the diagram or the lines around it show. */
function told(event: Event): [tone: string, text: string] | undefined {
  switch (event.type) {
    case 'tool_called':
      return ['tool', `ran \`${event.tool}(${listOf(event.args)})\``];
    case 'tool_succeeded':
      return event.result === null ? undefined : ['tool', `returned \`${spell(event.result)}\``];
    case 'tool_failed':
      return ['bad', `\`${event.tool}\` ${event.unknown ? 'threw' : 'failed'}: ${event.error}`];
    case 'memory_set':
      return event.by === 'model' || event.by === 'app'
        ? undefined
        : ['', `${event.by} wrote \`${bare(event.entry)}: ${spell(event.value)}\``];
    case 'confirmation_asked':
      return ['', `\`${event.tool}\` needs the user’s yes`];
    case 'confirmation_withdrawn':
      return ['', `the question about \`${event.tool}\` is withdrawn`];
    case 'corrected':
      return ['', `a correction: back to \`${event.step}\``];
    case 'block_failed':
      return ['bad', `block \`${event.block}\` failed: ${event.reason}`];
    case 'skill_failed':
    case 'skill_cancelled':
      return ['bad', `\`${event.skill}\` ${event.type.slice('skill_'.length)}: ${event.reason}`];
    case 'values_dropped':
      return ['bad', `\`${event.skill}\` dropped its values: ${event.message}`];
    case 'skill_started':
    case 'skill_completed':
    case 'skill_paused':
    case 'skill_resumed':
      return ['', `\`${event.skill}\` ${event.type.slice('skill_'.length)}`];
    case 'session_ended':
      return ['', 'the conversation has ended'];
    default:
      return undefined;
  }
}
