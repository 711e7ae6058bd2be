import { idOf } from '../../graph/chart.js';
import type { Playback } from '../protocol.js';

export interface Lights {
  /** The boxes and arrows passed in the last run of each block. An arrow is the ids of its two ends, joined. */
  readonly passed: ReadonlySet<string>;
  /** The step, or else the skill, where the conversation waits. */
  readonly current: string | undefined;
}

export function lightsOf(skill: string, playback: Playback | undefined): Lights {
  const trails = new Map<string, string[]>();
  for (const event of playback?.turns.flatMap(({ events }) => events) ?? []) {
    if (!('skill' in event) || event.skill !== skill) continue;
    if (event.type === 'skill_started') trails.clear();
    if (!('block' in event)) continue;
    const at = (...path: string[]): string => idOf(skill, event.block, ...path);
    if (event.type === 'block_started') trails.set(event.block, [at('', 'start')]);
    const trail = trails.get(event.block) ?? [];
    if (event.type === 'step_entered') {
      // A jump back cuts the trail.
      const before = trail.indexOf(at(event.step));
      trail.splice(before < 0 ? trail.length : before, trail.length, at(event.step));
    } else if (event.type === 'block_completed' || event.type === 'block_failed') {
      const [, , step = ''] = JSON.parse(trail.at(-1) ?? '[]') as string[];
      trail.push(at(step, event.type === 'block_failed' ? 'fail' : 'end'));
    }
  }
  const passed = [...trails.values()].flatMap((trail) => trail.flatMap((id, index) => [id, trail[index - 1] + id]));
  const view = playback?.view;
  const place = view?.block && view.step ? [view.block, view.step] : [];
  return { passed: new Set(passed), current: view?.skill === skill ? idOf(skill, ...place) : undefined };
}
