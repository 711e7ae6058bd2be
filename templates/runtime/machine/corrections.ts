import { rulesOf } from '../rules/calls.js';
import { type Memory, read, type Write } from '../rules/memory.js';
import { refuse } from '../rules/refusal.js';
import { fireTriggers } from '../rules/responses.js';
import type { Scene } from '../rules/scene.js';

import { write } from '../rules/writes.js';
import type { Position, StepScene } from './context.js';
import { jump } from './moves.js';
import { awaited, type Plan, type Step } from './plan.js';
import { recheck } from './steps.js';
import { standAtGate } from './tool-steps.js';

/** The keys of the entries that these writes change from a value that was set. */
export function overwritten(memory: Memory, writes: readonly Write[]): string[] {
  return writes.filter(({ entry }) => read(memory, entry) !== null).map(({ entry }) => entry.key);
}

function hasAnswer(step: Step, key: string): boolean {
  return [awaited(step), step.reads, step.kind === 'execute' ? step.needs : []].some((keys) => keys?.includes(key));
}

function hasActed({ skill }: Plan, step: Step): boolean {
  return step.kind === 'call' || (step.kind === 'execute' && !rulesOf(skill, step.tool).readonly);
}

/**
 * Where on the trail the block must start again, if changing these entries is a correction.
 * `waitsFor` are the entries that the conversation's waiting step awaits, which may be in another block.
 */
export function findCorrection(
  plan: Plan,
  { trail, step, unknown }: Position,
  keys: readonly string[],
  waitsFor: readonly string[],
  innermost: boolean,
): number | undefined {
  if (keys.length === 0) return undefined;
  const behind = trail.map(plan.step);
  if (unknown && hasActed(plan, plan.step(step))) behind.push(plan.step(step));

  let earliest: number | undefined;
  for (const key of keys) {
    const at = behind.findIndex((passed) => hasAnswer(passed, key));
    if (at < 0) continue;
    if (innermost && !behind.slice(at).some((passed) => hasActed(plan, passed))) {
      earliest = Math.min(earliest ?? at, at);
    } else if (!waitsFor.includes(key)) {
      refuse('too_late', `\`${key}\` has been acted on. To change it, cancel \`${plan.skill.id}\` and start again.`);
    }
  }
  return earliest;
}

/** Takes back the consent that these steps wait for. */
export function clearAskOnly(scene: Scene, steps: Iterable<Step>): void {
  const { skill } = scene;
  const keys = new Set([...steps].flatMap(awaited).filter((key) => skill.askOnly.has(key)));
  write(
    scene,
    Array.from(keys, (key) => ({ entry: skill.entry(key), value: null })),
    'runtime',
  );
}

/** Lets the block see a `set` that has been written. `correction` is from `findCorrection`. */
export function afterSet(scene: StepScene, correction: number | undefined, returning: boolean): void {
  const { skill, plan, state, events } = scene;
  if (correction !== undefined) {
    const undone = [...state.trail.splice(correction), state.step].map(plan.step);
    const [{ step, state: target }] = undone as [Step];
    standAtGate(scene);
    events.push({ type: 'corrected', skill: skill.id, block: plan.block, step });
    clearAskOnly(scene, undone);
    state.step = null;
    jump(scene, target);
  }
  state.holding = fireTriggers(scene, state.holding);
  if (correction === undefined) recheck(scene, returning);
}
