import { type Diagnostic, type Problem, type Report, reportTo } from '../diagnostics/index.js';
import { type Project, type Skill, stepsOf } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import { placeOf } from '../parse/paths.js';
import { checkBranches } from './branches.js';
import { checkCallees } from './calls.js';
import { checkAwaited, checkConditions } from './conditions.js';
import { checkCalls, checkLoops, jumpsBack } from './cycles.js';
import { checkHiding, checkUnsetAnnouncements, checkUnsetUses } from './entries.js';
import { Flow } from './flow.js';
import { checkParameters } from './parameters.js';
import { checkBlocksReached, checkStepsReached } from './reach.js';
import { checkJumpsBack, checkWrites } from './repeats.js';
import { checkVariants } from './responses.js';
import { checkToolOrder } from './tool-order.js';
import { Writers } from './writers.js';

/** A skill with an error among the `earlier` diagnostics gets no warning, which could be that error's echo. */
export function check(project: Project, earlier: readonly Diagnostic[], report: Report): void {
  const flawed = new Set(
    earlier.filter(({ severity }) => severity === 'error').map(({ file }) => placeOf(file)?.skill),
  );
  const writers = flawed.size === 0 ? new Writers(project) : undefined;
  checkCalls(project, report);
  checkParameters(project, report);
  for (const skill of project.skills.values()) {
    const { errors, warnings, flows } = checkAlone(skill);
    const sound = errors.length === 0 && !flawed.has(skill.id) && !flawed.has(undefined);
    for (const { code, span, facts } of sound ? warnings : errors) report(code, span, facts as never);
    if (!sound) continue;
    checkHiding(skill, project, report);
    if (writers) {
      checkAwaited(skill, writers, report);
      checkUnsetAnnouncements(skill, writers, report);
    }
    for (const flow of flows) {
      checkCallees(flow, project, report);
      if (writers) checkUnsetUses(flow, writers, report);
    }
  }
}

interface Checked {
  readonly errors: Problem[];
  readonly warnings: Problem[];
  readonly flows: readonly Flow[];
}

/** The checks that need no other skill. */
const checkAlone = memoized((skill: Skill): Checked => {
  const called = new Set(
    stepsOf(skill).flatMap((step) => ('to' in step && step.to === 'block' ? step.target.name : [])),
  );
  const flows = Array.from(
    skill.blocks.values(),
    (block) => new Flow(skill, block, called.has(block.id) && block.id !== skill.start),
  );
  const result: Checked = { errors: [], warnings: [], flows };
  const report = reportTo(result.warnings);
  checkBlocksReached(skill, report);
  checkConditions(skill, report);
  checkVariants(skill, report);
  checkToolOrder(skill, flows, report);
  for (const flow of flows) {
    checkStepsReached(flow, report);
    checkBranches(flow, report);
    checkWrites(flow, report);
    if (!jumpsBack(flow.block)) continue;
    checkLoops(flow.block, reportTo(result.errors));
    checkJumpsBack(flow, report);
  }
  return result;
});
