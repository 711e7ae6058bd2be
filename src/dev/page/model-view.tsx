import type { JSX } from 'preact';
import type { Offer } from '../../../templates/runtime/session/view.js';
import type { Outline, Playback } from '../protocol.js';

/** The session's view, word for word. */
export function ModelView({
  outline: { persona, rules },
  playback: { view, open },
}: {
  outline: Outline;
  playback: Playback;
}): JSX.Element {
  return (
    <section aria-label="What the model sees">
      <h2>
        What the model sees
        {!open && <span class="tag active">{view.waiting}</span>}
      </h2>
      {open ? (
        <p class="hint">Nothing new, until the tool has ended.</p>
      ) : (
        <div class="scroll">
          <h3>Instructions</h3>
          {view.instructions ? <pre class="instructions">{view.instructions}</pre> : <p class="none">none</p>}
          <Names title="Commands" names={view.commands} />
          <Offers title="Tools" offers={view.tools} />
          <Offers title="May set" offers={view.writable} />
          <Offers title="May enter" offers={view.blocks} />
          <Offers title="May activate" offers={view.skills} />
          {view.paused.length > 0 && <Names title="Paused" names={view.paused} />}
          {(persona || rules.length > 0) && (
            <details class="standing">
              <summary>Persona and rules</summary>
              <pre>{[persona ?? [], rules.map((rule) => `- ${rule}`)].flat().join('\n')}</pre>
            </details>
          )}
        </div>
      )}
    </section>
  );
}

function Names({ title, names }: { title: string; names: readonly string[] }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <p class={names.length > 0 ? '' : 'none'}>{names.length > 0 ? <code>{names.join(', ')}</code> : 'none'}</p>
    </>
  );
}

function Offers({ title, offers }: { title: string; offers: readonly Offer[] }): JSX.Element | null {
  if (offers.length === 0) return title === 'Tools' ? <Names title={title} names={[]} /> : null;
  return (
    <>
      <h3>{title}</h3>
      {offers.map(({ name, description, ...rest }) => (
        <details key={name} class="offer">
          <summary>
            <code>{name}</code> {description}
          </summary>
          {Object.keys(rest).length > 0 && <pre>{JSON.stringify(rest, null, 2)}</pre>}
        </details>
      ))}
    </>
  );
}
