import type { Report } from '../diagnostics/index.js';
import { type Block, openBlocks, type Skill } from '../ir/index.js';
import { successors } from './cycles.js';
import type { Flow } from './flow.js';
import { reach } from './graph.js';

/** Reports the first of each run of steps that nothing reaches. */
export function checkStepsReached({ block, reachable }: Flow, report: Report): void {
  if (reachable.size === block.steps.size) return;
  const seen = new Set(reachable);
  for (const step of block.steps.values()) {
    if (seen.has(step)) continue;
    const run = reach([step], (it) => successors(it, block).filter((next) => !seen.has(next)));
    for (const it of run) seen.add(it);
    report('unreachable-step', step.span, { id: step.id, more: run.size - 1 });
  }
}

export function checkBlocksReached(skill: Skill, report: Report): void {
  if (skill.blocks.size === 1 && skill.start !== undefined) return;
  const starts = [...openBlocks(skill), ...skill.prose.flatMap(({ blocks }) => blocks.map(({ name }) => name))];
  const reached = reach(starts, (id) => blocksNamedIn(skill.blocks.get(id)));
  for (const { id, span } of skill.blocks.values()) if (!reached.has(id)) report('unreachable-block', span, { id });
}

function blocksNamedIn(block: Block | undefined): string[] {
  const names = [...(block?.steps.values() ?? [])].flatMap((step) => {
    if (step.kind === 'instructions') return step.instructions.blocks;
    return (step.kind === 'call' || step.kind === 'link') && step.to === 'block' ? step.target : [];
  });
  return [...names, ...(block?.description?.blocks ?? [])].map(({ name }) => name);
}
