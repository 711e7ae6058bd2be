import type { JSX } from 'preact';
import type { Diagnostic, Location } from '../../diagnostics/index.js';
import type { Status } from '../protocol.js';
import { Words } from './words.js';

/** By the skill whose folder holds their file. The project's own are under `undefined`. */
export type BySkill = ReadonlyMap<string | undefined, readonly Diagnostic[]>;

export function bySkill({ diagnostics, outline }: Status): BySkill {
  const groups = new Map<string | undefined, Diagnostic[]>(outline?.skills.map(({ id }) => [id, []]));
  groups.set(undefined, []);
  for (const each of diagnostics) {
    const skill = /(?:^|\/)skills\/([^/]+)\/(?:tools\/)?[^/]+$/.exec(each.file)?.[1];
    (groups.get(skill) ?? groups.get(undefined))?.push(each);
  }
  return groups;
}

export function Diagnostics({ diagnostics, open }: { diagnostics: readonly Diagnostic[]; open: boolean }): JSX.Element {
  return (
    <div class="diagnostics">
      {diagnostics.map((each) => (
        <details key={`${each.file}${each.line}${each.message}`} class={each.severity} open={open}>
          <summary>
            <span class={`tag ${each.severity}`}>{each.severity}</span> <Words text={each.message} />
          </summary>
          <Frame place={each} note={each.code} />
          {each.related?.map((place) => (
            <Frame key={`${place.file}${place.line}`} place={place} note={place.message} />
          ))}
          {each.help && (
            <p>
              <Words text={each.help} />
            </p>
          )}
        </details>
      ))}
    </div>
  );
}

function Frame({ place: { file, line, column, excerpt }, note }: { place: Location; note: string }): JSX.Element {
  return (
    <>
      <p class="place">
        {file}:{line}:{column} · {note}
      </p>
      {excerpt && (
        <pre>
          {excerpt.text.slice(0, excerpt.start)}
          <mark>{excerpt.text.slice(excerpt.start, excerpt.end)}</mark>
          {excerpt.text.slice(excerpt.end)}
        </pre>
      )}
    </>
  );
}
