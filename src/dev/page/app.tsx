import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Status } from '../protocol.js';
import { Composer } from './composer.js';
import { useConversation } from './conversation.js';
import { Diagnostics, isAbout } from './diagnostics.js';
import { Diagram } from './diagram.js';
import { Memory } from './memory.js';
import { ModelView } from './model-view.js';
import { Save } from './save.js';
import { useAnswer, useChanges } from './server.js';
import { Skills } from './skills.js';
import { Transcript } from './transcript.js';

const NOTHING = {};

export function App(): JSX.Element | null {
  const { changes, connected } = useChanges();
  const { value: status } = useAnswer('status', changes > 0 ? NOTHING : undefined, changes);
  return status ? <Workbench key={status.name} status={status} connected={connected} /> : null;
}

function Workbench({ status, connected }: { status: Status; connected: boolean }): JSX.Element {
  const { outline, diagnostics } = status;
  const conversation = useConversation(status);
  const { playback } = conversation;
  const turns = playback?.turns ?? [];

  // The diagram follows the conversation, until the author picks a skill.
  const [picked, pick] = useState<string>();
  const lastRun = turns.flatMap(({ events }) => events).findLast((event) => 'skill' in event)?.skill;
  const followed = playback?.open?.skill ?? playback?.view.skill ?? lastRun;
  useEffect(() => pick(undefined), [turns.length]);
  const skills = outline?.skills ?? [];
  const skill =
    skills.find(({ id }) => id === (picked ?? followed)) ??
    skills.find(({ id }) => id === playback?.view.skills[0]?.name) ??
    skills[0];

  const broken = diagnostics.some(({ severity }) => severity === 'error');
  const shown = diagnostics.filter((each) =>
    broken ? each.severity === 'error' : isAbout(each, skill?.id) || !skills.some(({ id }) => isAbout(each, id)),
  );
  const [tone, state] = !connected
    ? ['bad', 'Not connected. Is skillc dev still running?']
    : broken
      ? ['bad', outline ? 'Errors. Playing the last version without any.' : 'Errors']
      : ['good', 'Reloads on save'];

  return (
    <>
      <header>
        <img src="/icon.svg" alt="" width={18} height={18} />
        <h1>
          skillc dev <span>{status.name}</span>
        </h1>
        <output class={`state ${tone}`}>{state}</output>
        {playback && <Save conversation={conversation} />}
      </header>
      <main class={outline ? '' : 'bare'}>
        {outline && (
          <Skills skills={skills} diagnostics={diagnostics} view={playback?.view} shown={skill?.id} pick={pick} />
        )}
        <section class="stage" aria-label="Diagram">
          <Diagnostics key={broken} diagnostics={shown} open={broken} />
          {skill && <Diagram skill={skill} version={status} playback={playback} pick={pick} />}
        </section>
        {outline && (
          <section class="conversation" aria-label="Conversation">
            <h2>
              Conversation
              <button
                type="button"
                disabled={!turns.at(-1)?.move.step && !turns[0]?.move.outcomes.length}
                onClick={() => conversation.rewind(turns.length - 1)}
              >
                Step back
              </button>
              <button type="button" onClick={() => conversation.rewind(0)}>
                Restart
              </button>
            </h2>
            <Transcript conversation={conversation} />
            {playback && <Composer outline={outline} playback={playback} conversation={conversation} />}
          </section>
        )}
        {outline && playback && (
          <aside>
            <Memory outline={outline} skill={skill} playback={playback} conversation={conversation} />
            <ModelView outline={outline} playback={playback} />
          </aside>
        )}
      </main>
    </>
  );
}
