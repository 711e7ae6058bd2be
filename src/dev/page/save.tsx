import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Conversation } from './conversation.js';
import { onSend, textOf } from './fields.js';
import { ask } from './server.js';
import { Words } from './words.js';

export function Save({ conversation: { script, playback } }: { conversation: Conversation }): JSX.Element {
  const [note, setNote] = useState<{ about: string; tone: string; text: string }>();
  const about = JSON.stringify(script);
  const activated = script.moves.map(({ step }) => step?.activate).find(Boolean);
  const suggestion = `a conversation${activated ? ` in ${typeof activated === 'string' ? activated : activated.skill}` : ''}`;

  const save = onSend((data) => {
    ask('save', { name: textOf(data, 'name').trim() || suggestion, script }).then(
      ({ file }) => setNote({ about, tone: 'good', text: `Saved as \`${file}\`` }),
      ({ message }: Error) => setNote({ about, tone: 'bad', text: message }),
    );
  });
  return (
    <form class="row save" onSubmit={save}>
      <output class={note?.tone}>{note?.about === about && <Words text={note.text} />}</output>
      <input name="name" aria-label="Name of the scenario" placeholder={suggestion} autocomplete="off" />
      <button type="submit" class="primary" disabled={playback?.open !== undefined}>
        Save as scenario
      </button>
    </form>
  );
}
