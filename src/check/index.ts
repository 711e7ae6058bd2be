import type { Diagnostic, Report } from '../diagnostics/index.js';
import { type Project, type Skill, stepsOf } from '../ir/index.js';
import { placeOf } from '../parse/paths.js';
import { checkBranches } from './branches.js';
import { checkCallees } from './calls.js';
import { checkConditions } from './conditions.js';
import { checkCalls, checkLoops } from './cycles.js';
import { checkHiding, checkUnsetUses } from './entries.js';
import { Flow } from './flow.js';
import { checkParameters } from './parameters.js';
import { checkBlocksReached, checkStepsReached } from './reach.js';
import { checkJumpsBack, checkWrites } from './repeats.js';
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
    const loops = [...skill.blocks.values()].map((block) => checkLoops(block, report));
    if (!loops.includes(false) && !flawed.has(skill.id) && !flawed.has(undefined))
      warn(skill, project, writers, report);
  }
}

function warn(skill: Skill, project: Project, writers: Writers | undefined, report: Report): void {
  const called = new Set(
    stepsOf(skill).flatMap((step) => ('to' in step && step.to === 'block' ? step.target.name : [])),
  );
  const flows = Array.from(
    skill.blocks.values(),
    (block) => new Flow(skill, block, called.has(block.id) && block.id !== skill.start),
  );
  checkBlocksReached(skill, report);
  checkHiding(skill, project, report);
  checkConditions(skill, writers, report);
  checkToolOrder(skill, flows, report);
  for (const flow of flows) {
    checkStepsReached(flow, report);
    checkBranches(flow, report);
    checkJumpsBack(flow, report);
    checkWrites(flow, report);
    checkCallees(flow, project, report);
    if (writers) checkUnsetUses(flow, writers, report);
  }
}
