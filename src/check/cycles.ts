import type { Report } from '../diagnostics/index.js';
import { type Block, END, type Project, type Skill, type Span, type Step, stepsOf } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import { cycles } from './graph.js';

export function successors(step: Step, block: Block): Step[] {
  return step.next.map(({ target }) => block.steps.get(target)).filter((next) => next !== undefined);
}

/** Most blocks only go down, and so hold no loop. */
export function jumpsBack({ steps }: Block): boolean {
  const above = new Set<string>();
  for (const { id, next } of steps.values()) {
    above.add(id);
    if (next.some(({ target }) => above.has(target))) return true;
  }
  return false;
}

export function checkLoops(block: Block, report: Report): void {
  for (const loop of cycles(block.steps.values(), (step) => successors(step, block))) {
    const stays = ({ target }: { target: string }): boolean =>
      target !== END && loop.has(block.steps.get(target) as Step);
    const steps = [...loop].sort((a, b) => a.span.start - b.span.start);
    if (steps[0] && steps.every(({ next }) => next.every(stays))) {
      report('endless-loop', steps[0].span, { ids: steps.map(({ id }) => id) });
    }
  }
}

/** No other skill can be part of a cycle. */
const makesCalls = memoized(
  (skill: Skill) => Boolean(skill.precondition) || stepsOf(skill).some(({ kind }) => kind === 'call'),
);

export function checkCalls({ skills }: Project, report: Report): void {
  const calls = new Map<Skill | Block, { to: Skill | Block; span?: Span }[]>();
  for (const skill of [...skills.values()].filter(makesCalls)) {
    const start = skill.start === undefined ? undefined : skill.blocks.get(skill.start);
    const resolveWith = skill.precondition?.resolveWith;
    const resolver = resolveWith && skills.get(resolveWith.name);
    calls.set(skill, [
      ...(start ? [{ to: start }] : []),
      ...(resolver ? [{ to: resolver, span: resolveWith.span }] : []),
    ]);
    for (const block of skill.blocks.values()) {
      const made = [...block.steps.values()].flatMap((step) => {
        if (step.kind !== 'call') return [];
        const to = (step.to === 'block' ? skill.blocks : skills).get(step.target.name);
        return to ? { to, span: step.target.span } : [];
      });
      calls.set(block, made);
    }
  }
  for (const cycle of cycles(calls.keys(), (node) => calls.get(node)?.map(({ to }) => to) ?? [])) {
    const span = [...cycle]
      .flatMap((node) => calls.get(node) ?? [])
      .findLast((it) => it.span && cycle.has(it.to))?.span;
    if (span) report('call-cycle', span, { names: [...cycle].map(({ id }) => id) });
  }
}
