import type { JSX } from 'preact';
import type { EntryInfo, Outline, Playback, SkillInfo } from '../protocol.js';
import type { Conversation } from './conversation.js';
import { Fields, onSend, valuesOf } from './fields.js';
import { spell, Words } from './words.js';

interface Props {
  readonly outline: Outline;
  readonly skill: SkillInfo | undefined;
  readonly playback: Playback;
  readonly conversation: Conversation;
}

/** All entries of the skill in view and of the project, and those of other skills that are set. */
export function Memory({ outline, skill, playback, conversation }: Props): JSX.Element {
  const { memory, turns, dropped } = playback;
  const written = new Set(turns.at(-1)?.events.flatMap((event) => (event.type === 'memory_set' ? event.entry : [])));
  const scopes: (readonly [string, readonly EntryInfo[]])[] = [
    [skill?.id ?? '', skill?.entries ?? []],
    ['project', outline.entries],
    ...outline.skills
      .filter((each) => each !== skill)
      .map(({ id, entries }) => [id, entries.filter(({ key }) => key in memory)] as const),
  ];
  const filled = scopes.filter(([, entries]) => entries.length > 0);
  return (
    <section aria-label="Memory">
      <h2>Memory</h2>
      <div class="scroll">
        {filled.length === 0 && <p class="hint">No entries.</p>}
        {filled.map(([scope, entries]) => (
          <table key={scope}>
            <caption>{scope}</caption>
            <tbody>
              {entries
                .toSorted((a, b) => Number(b.key in memory) - Number(a.key in memory))
                .map(({ key, name, pii, schema }) => (
                  <tr key={key} class={written.has(key) ? 'written' : key in memory ? '' : 'unset'}>
                    <th title={schema.description}>
                      {name} {pii && <span class="tag">pii</span>}
                    </th>
                    <td>{key in memory ? spell(memory[key] ?? null) : 'unset'}</td>
                  </tr>
                ))}
            </tbody>
          </table>
        ))}
        {dropped.map((reason) => (
          <p key={reason} class="problem">
            A starting value was left out. <Words text={reason} />
          </p>
        ))}
        {outline.entries.length + dropped.length > 0 && (
          <details>
            <summary>What the app gives at the start</summary>
            <form
              aria-label="Starting values"
              onSubmit={onSend((data) => conversation.seed(valuesOf(data, outline.entries)))}
            >
              <Fields fields={outline.entries} values={conversation.script.memory} />
              <button type="submit">Replay with these</button>
            </form>
          </details>
        )}
      </div>
    </section>
  );
}
