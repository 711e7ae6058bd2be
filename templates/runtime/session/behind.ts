// A block that has ended is still behind the block that called it, and behind the one that it linked to.
// Only snapshots read this: a check that a later version adds there has not been passed.
import type { Frame, Run } from './state.js';

/** The way that a conversation took through a block that has ended. */
export interface Passed {
  readonly skill: string;
  readonly block: string;
  /** Up to `END`, or to a step that links. */
  readonly steps: readonly string[];
  /** The `call` step that it came back to, or `null` if it linked. */
  readonly via: string | null;
}

/** Keeps the latest way through each block, so that a loop adds nothing. */
function latest(all: readonly Passed[]): Passed[] {
  return [...new Map(all.map((passed) => [JSON.stringify([passed.via, passed.skill, passed.block]), passed])).values()];
}

/** Without what was called from steps that a jump back has cut from the trail. */
export function behindOf({ behind = [], trail, step, outcome }: Frame): readonly Passed[] {
  return behind.filter(({ via }) => via === null || trail.includes(via) || (outcome !== null && via === step));
}

/** All that lies behind the last of these frames, which ends here, and behind those that wait for it in a `call`. */
export function passedIn({ skill }: Run, frames: readonly Frame[], via: string | null): Passed[] {
  let first = frames.length - 1;
  while (frames[first - 1]?.waiting === 'call') first--;
  const all = frames.slice(first).flatMap((frame) => {
    const { block, trail, step, outcome } = frame;
    const steps = [...trail, ...(step === null ? [] : [step]), ...(outcome === 'completed' ? ['END'] : [])];
    return [...behindOf(frame), { skill, block, steps }];
  });
  return latest(all.map((passed) => ({ ...passed, via })));
}

/** Notes a block that has completed, and has been taken off `run`, in the frame that called it. */
export function noteReturn(run: Run, ended: Frame, calling: Run | undefined): void {
  const caller = calling?.frames.at(-1);
  if (!calling || caller?.waiting !== 'call') return;
  const behind = latest([...behindOf(caller), ...passedIn(run, [ended], caller.step)]);
  calling.frames = [...calling.frames.slice(0, -1), { ...caller, behind }];
}
