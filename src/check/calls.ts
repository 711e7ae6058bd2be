import type { Report } from '../diagnostics/index.js';
import type { Project } from '../ir/index.js';
import type { Flow } from './flow.js';

/** Steps that hand over to a skill that would not do its part. */
export function checkCallees({ reachable }: Flow, { skills }: Project, report: Report): void {
  for (const step of reachable) {
    if ((step.kind !== 'call' && step.kind !== 'link') || step.to !== 'skill') continue;
    const callee = skills.get(step.target.name);
    if (callee?.disabled) report('disabled-target', step.target.span, { id: callee.id });
    // A caller that branches on the outcome does not rely on the callee.
    else if (
      callee &&
      step.kind === 'call' &&
      callee.prose.length > 0 &&
      !callee.completeWhen &&
      step.next.length === 1
    ) {
      report('unbound-call', step.target.span, { id: callee.id });
    }
  }
}
