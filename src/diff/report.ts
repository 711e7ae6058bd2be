import { addTo } from '../ir/lists.js';
import type { Diff } from './index.js';
import type { Stranded } from './stranded.js';

const placeOf = ({ skill, block, step }: Stranded): string =>
  block === null ? `${skill} (in its prose)` : `${skill}/${block}/${step}`;

const section = (title: string, parts: readonly string[]): string[] =>
  parts.length > 0 ? [`${title}\n\n${parts.join('\n\n')}`] : [];

function byChange(all: readonly Stranded[]): string[] {
  const places = new Map<string, string[]>();
  for (const each of all) {
    const { message } = each.change;
    addTo(places, message, placeOf(each));
  }
  return [...places].map(([message, list]) => `  ${message}\n    ${list.join('\n    ')}`);
}

export function report({ resumes, stranded, misfits, safeguards }: Diff): string {
  const narrowed = misfits.map(
    ({ entry, was, now }) =>
      `  The value of \`${entry}\` may no longer fit its type.\n    was: ${was}\n    now: ${now}`,
  );
  const review = safeguards.map(({ subject, was, now }) =>
    now === null ? `  Removed ${subject}.\n    was: ${was}` : `  Changed ${subject}.\n    was: ${was}\n    now: ${now}`,
  );
  const verdict = resumes
    ? 'Every saved conversation can resume.'
    : 'Let these conversations finish on the old version, or restore them with `onConflict`.';
  return `${[
    ...section('Saved conversations that wait at these steps could not resume:', byChange(stranded)),
    ...section('Saved conversations that hold these values could not resume, wherever they wait:', narrowed),
    ...section('To review:', review),
    verdict,
  ].join('\n\n')}\n`;
}
