import type { Diagnostic, Report } from '../diagnostics/index.js';
import type { Project } from '../ir/index.js';
import { checkCalls, checkLoops } from './cycles.js';
import { checkParameters } from './parameters.js';

export function check(project: Project, _earlier: readonly Diagnostic[], report: Report): void {
  checkCalls(project, report);
  checkParameters(project, report);
  for (const skill of project.skills.values()) for (const block of skill.blocks.values()) checkLoops(block, report);
}
