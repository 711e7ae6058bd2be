// Holds a saved task against the skills as they are now.
import type { Kind, Plan } from '../machine/plan.js';
import type { Memory } from '../rules/memory.js';
import { type Change, removed, startChange, stepChange, unmet } from './changes.js';
import { type Conflict, malformed } from './error.js';
import { findPlan, type Project } from './project.js';
import type { SavedFrame, SavedPath, SavedRun, SavedTask } from './snapshot.js';

const WAITS: { readonly [kind in Kind]?: readonly SavedFrame['waiting'][] } = {
  instruct: ['instructions'],
  collect: ['collect'],
  listen: ['listen'],
  call: ['call'],
  execute: ['blocked', 'confirm', 'failed', 'declined'],
};

function firstOf<T>(items: readonly T[], find: (item: T) => Change | undefined): Change | undefined {
  for (const item of items) {
    const change = find(item);
    if (change) return change;
  }
  return undefined;
}

function pathChange(project: Project, id: string, { block, entry, steps }: Omit<SavedPath, 'skill'>) {
  const plan = findPlan(project, id, block);
  if (!plan) return removed(id, project.skills.has(id) ? block : undefined);
  const { fingerprints, branches = {} } = plan;
  const after = (step: string | null): string => (step === null ? plan.first : plan.step(step).next[0])?.step ?? 'END';
  const outline = { fingerprints, branches, after };

  let change = entry ? startChange(id, block, plan.skill.start) : undefined;
  let from: string | null = null;
  for (const step of steps) {
    if (from === 'END') malformed(`\`${id}/${block}\` goes on after its end`);
    change ??= stepChange(id, block, outline, from, step);
    from = step[0];
  }
  return change;
}

/** The step is known to be the same, so a wait that it cannot have is damage. */
function checkWait(plan: Plan, { steps, waiting, pending }: SavedFrame): void {
  const step = plan.steps.get(steps.at(-1)?.[0] as string);
  const tool = step?.kind === 'execute' && waiting === 'confirm' ? step.tool : undefined;
  if (!step || !WAITS[step.kind]?.includes(waiting) || pending?.tool !== tool) {
    malformed(`\`${plan.skill.id}/${plan.block}\` cannot wait as it does`);
  }
}

function runChange(project: Project, memory: Memory, losses: readonly Change[], run: SavedRun): Change | undefined {
  const { skill: id, start } = run;
  const skill = project.skills.get(id);
  if (!skill) return removed(id);
  const passedChange = (path: SavedPath): Change | undefined => pathChange(project, path.skill, path);

  const change = firstOf(run.frames, (frame) => {
    const found = firstOf(frame.behind, passedChange) ?? pathChange(project, id, frame);
    if (!found) checkWait(findPlan(project, id, frame.block) as Plan, frame);
    return found;
  });
  const found = change ?? losses.find(({ entry }) => skill.find(entry as string));
  if (found) return found;

  // The memory is the same, so a condition that held and now does not is another one.
  // A skill that waits for its precondition meets its `requires` when that ends.
  if (run.allowed && !start?.resolving && skill.requires?.(memory) === false) return unmet(id, 'requires');
  if (start) {
    const { block } = start;
    return block === null || findPlan(project, id, block) ? firstOf(start.behind, passedChange) : removed(id, block);
  }
  if (run.satisfied && skill.precondition?.satisfied(memory) === false) return unmet(id, 'precondition');
  return run.entry === null ? startChange(id, null, skill.start) : undefined;
}

export function conflictOf(
  project: Project,
  memory: Memory,
  losses: readonly Change[],
  { runs }: SavedTask,
  paused: boolean,
): Conflict | undefined {
  const change = firstOf(runs, (run) => runChange(project, memory, losses, run));
  if (!change) return undefined;
  const { skill, frames } = runs.at(-1) as SavedRun;
  const block = frames.at(-1)?.block ?? null;
  const step = frames.at(-1)?.steps.at(-1)?.[0] ?? null;
  const at = block === null ? skill : `${skill}/${block}/${step}`;
  const task = { skill: (runs[0] as SavedRun).skill, at, paused };
  // A value has no place of its own.
  const place = change.entry !== undefined && { skill, block, step };
  return { ...change, ...place, task, message: `The task at \`${at}\` cannot go on. ${change.message}` };
}
