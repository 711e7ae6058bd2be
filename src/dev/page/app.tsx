import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Outline, Status } from '../protocol.js';
import { Composer } from './composer.js';
import { type Conversation, useConversation } from './conversation.js';
import { bySkill, Diagnostics } from './diagnostics.js';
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
  const { outline } = status;
  const diagnostics = useMemo(() => bySkill(status), [status]);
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

  const errors = status.diagnostics.filter(({ severity }) => severity === 'error');
  const broken = errors.length > 0;
  const shown = broken ? errors : [...new Set([skill?.id, undefined])].flatMap((id) => diagnostics.get(id) ?? []);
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
        {outline && <Talk outline={outline} conversation={conversation} />}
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

function Talk({ outline, conversation }: { outline: Outline; conversation: Conversation }): JSX.Element {
  const { playback, script, rewind } = conversation;
  const isFresh = script.moves.every(({ step, outcomes }) => !step && outcomes.length === 0);
  return (
    <section aria-label="Conversation">
      <h2>
        Conversation
        <button type="button" disabled={isFresh} onClick={() => rewind(script.moves.length - 1)}>
          Step back
        </button>
        <button type="button" onClick={() => rewind(0)}>
          Restart
        </button>
      </h2>
      <Transcript conversation={conversation} />
      {playback && <Composer outline={outline} playback={playback} conversation={conversation} />}
    </section>
  );
}
