import { same } from '../../templates/runtime/rules/json.js';
import type { Report } from '../diagnostics/index.js';
import { awaitedBy, type Entry, type Json, type Span, type Step } from '../ir/index.js';
import { successors } from './cycles.js';
import type { Flow } from './flow.js';
import { cycles } from './graph.js';
import { toolMayWrite } from './writers.js';

/** A jump back to a question that still has its answer. */
export function checkJumpsBack({ skill, block, reachable }: Flow, report: Report): void {
  for (const loop of cycles(reachable, (step) => successors(step, block))) {
    const steps = [...loop];
    if (steps.some((step) => step.kind === 'call' && step.to === 'block')) continue;
    const rewritten = new Set(steps.flatMap(rewrites));
    const tools = new Set(steps.flatMap((step) => (step.kind === 'execute' && skill.tools.get(step.tool.name)) || []));
    const known = [...tools].filter(({ signature }) => signature?.writes);
    const stays = (entry: Entry): boolean => !rewritten.has(entry) && !known.some((tool) => toolMayWrite(tool, entry));
    const decider = deciderOf(steps, stays);
    for (const from of steps) {
      for (const { target, span } of from.next) {
        const to = block.steps.get(target);
        if (!to || !loop.has(to) || to.span.start > from.span.start) continue;
        // A loop often goes back to the words that lead up to its question.
        const question =
          to.kind === 'say' || to.kind === 'noop' ? successors(to, block).find(() => to.next.length === 1) : to;
        const stale =
          question && loop.has(question) && awaitedBy(question)[0] && awaitedBy(question).every(stays)
            ? question
            : decider;
        const [entry] = stale ? awaitedBy(stale) : [];
        if (stale && entry) report('stale-answer', span, { question: stale, entry });
      }
    }
  }
}

/** The question further down, such as "Is that right?", whose kept answer decides every branch of the loop. */
function deciderOf(steps: readonly Step[], stays: (entry: Entry) => boolean): Step | undefined {
  const [entry, other] = new Set(steps.flatMap(({ next }) => next.flatMap(({ condition }) => condition?.reads ?? [])));
  if (!entry || other || !stays(entry)) return undefined;
  return steps.find((step) => step.kind === 'collect' && step.entry === entry);
}

function rewrites(step: Step): Entry[] {
  if (step.kind === 'set_memory') return step.writes.map(({ entry }) => entry);
  return step.kind === 'collect' && step.askBeforeFilling ? [step.entry] : [];
}

/** A write that the rules of a project entry refuse, or that never happens. */
export function checkWrites(flow: Flow, report: Report): void {
  const warned = new Set<Entry>();
  for (const step of flow.reachable) {
    if (step.kind === 'collect' && startsAnswered(step, flow))
      report('never-asked', step.span, { id: step.id, entry: step.entry });
    for (const { entry, value, span } of writesOf(step)) {
      if (entry.writableBy?.includes(flow.skill.id) === false)
        report('barred-write', span, { entry, skill: flow.skill.id });
      if (
        !entry.writeOnce ||
        warned.has(entry) ||
        (value !== undefined && (value === null || same(value, entry.initial)))
      )
        continue;
      for (const later of flow.after(step)) {
        const again = rewrites(later).includes(entry) ? writesOf(later).find((it) => it.entry === entry) : undefined;
        if (!again || (value !== undefined && again.value !== undefined && same(value, again.value))) continue;
        report('written-twice', again.span, { entry, first: span });
        warned.add(entry);
        break;
      }
    }
  }
}

function startsAnswered({ entry, askBeforeFilling }: Step & { kind: 'collect' }, flow: Flow): boolean {
  return entry.initial !== null && !askBeforeFilling && !flow.mayClear(entry);
}

/** `value` is absent where the user gives it. */
function writesOf(step: Step): readonly { entry: Entry; value?: Json; span: Span }[] {
  if (step.kind === 'set_memory') return step.writes;
  return step.kind === 'collect' ? [{ entry: step.entry, span: step.span }] : [];
}
