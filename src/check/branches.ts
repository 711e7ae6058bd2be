import type { Report } from '../diagnostics/index.js';
import type { Branch, Entry, Step } from '../ir/index.js';
import { addTo } from '../ir/lists.js';
import { answer, type Case, casesOf, partsOf } from './cases.js';
import type { Flow } from './flow.js';

/** Tries each list of branches on every kind of value. */
export function checkBranches(flow: Flow, report: Report): void {
  for (const step of flow.reachable) if (step.next.some(({ condition }) => condition)) checkList(step, flow, report);
}

function checkList(step: Step, flow: Flow, report: Report): void {
  const conditions = step.next.flatMap(({ condition }) => condition ?? []);
  const span = step.nextSpan ?? step.span;
  const hasFallback = conditions.length < step.next.length;
  const cases = casesOf(conditions);
  const known = new Map<Entry, boolean>();
  const mayBeUnset = (entry: Entry): boolean =>
    known.get(entry) ?? (known.set(entry, flow.mayLeaveUnset(step, entry)).get(entry) as boolean);
  const isPossible = (values: Case): boolean =>
    [...values].every(([entry, value]) => value !== null || mayBeUnset(entry));

  const taken = new Set<Branch>();
  const unmatched: Case[] = [];
  const stuck = new Map<Branch, Case[]>();
  for (const values of cases ?? []) {
    const branch = step.next.find(({ condition }) => !condition || answer(condition.expression, values) !== false);
    if (!branch) unmatched.push(values);
    else if (!branch.condition || answer(branch.condition.expression, values)) taken.add(branch);
    else addTo(stuck, branch, values);
  }
  if (!hasFallback) {
    const examples = unmatched.filter(isPossible);
    if (!cases || examples.length > 0) report('unmatched-values', span, { id: step.id, examples });
  }

  const warned = new Set<Entry>();
  for (const branch of step.next) {
    const { condition } = branch;
    if (!condition) continue;
    // One that is false by itself is reported as a constant.
    if (cases && !taken.has(branch) && cases.some((values) => answer(condition.expression, values))) {
      report('dead-branch', condition.span, { target: branch.target });
    }
    for (const part of partsOf(condition.expression)) {
      if (part.kind !== 'compare' || part.operator === '==' || part.operator === '!=') continue;
      for (const side of [part.left, part.right]) {
        if (side.kind !== 'entry' || warned.has(side.entry)) continue;
        const { entry } = side;
        const fails = cases
          ? stuck.get(branch)?.some((values) => values.get(entry) === null && isPossible(values))
          : part === conditions[0]?.expression && mayBeUnset(entry);
        if (fails && warned.add(entry)) report('unset-ordering', part.span, { entry });
      }
    }
  }
}
