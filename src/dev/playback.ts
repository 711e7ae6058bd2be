import { keyOf, type Project, type Skill } from '../ir/index.js';
import { writesOf } from './outline.js';
import type { Playback, Turn } from './protocol.js';
import type { Played, Replay } from './replay.js';

/** A replay as the page shows it. */
export function playbackOf(project: Project, { played, open, drift, dropped }: Replay): Playback {
  const last = played.at(-1) as Played;
  const { view, memory } = last;
  const step = project.skills
    .get(view.skill ?? '')
    ?.blocks.get(view.block ?? '')
    ?.steps.get(view.step ?? '');
  const values = Object.entries(memory).flatMap(([scope, entries]) =>
    Object.entries(entries).flatMap(([name, value]) => (value === null ? [] : [[`${scope}.${name}`, value]])),
  );
  return {
    turns: played.map((each) => (open && each === last ? untilOpenCall(each) : turnOf(each))),
    view,
    memory: Object.fromEntries(values),
    collecting: step?.kind === 'collect' && view.waiting === 'collect' ? keyOf(step.entry) : undefined,
    open: open && {
      skill: open.skill,
      tool: open.tool,
      args: open.args,
      ...writesOf(project, project.skills.get(open.skill) as Skill, open.tool),
    },
    drift,
    dropped,
  };
}

function turnOf({ move, result }: Played): Turn {
  return { move, events: result.ok ? result.events : [], refusal: result.ok ? undefined : result };
}

/** What came after it is only the failure that stood in for its outcome. */
function untilOpenCall(played: Played): Turn {
  const { events } = turnOf(played);
  const call = events.filter(({ type }) => type === 'tool_called')[played.calls.length - 1];
  return { move: played.move, events: call ? events.slice(0, events.indexOf(call)) : [], refusal: undefined };
}
