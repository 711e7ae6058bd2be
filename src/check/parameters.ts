import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import type { Report } from '../diagnostics/problem.js';
import { closest } from '../diagnostics/suggest.js';
import { type ArgumentMap, type Project, type Signature, type Skill, stepsOf, type Tool } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import { misfitsOf } from './fit.js';

const hasToolFile = memoized(({ tools }: Skill) => [...tools.values()].some(({ signature }) => signature));

/** Whatever runs a tool by itself, a step or a `set`, must pass what the tool's signature takes. */
export function checkParameters(project: Project, report: Report): void {
  for (const skill of [...project.skills.values()].filter(hasToolFile)) {
    for (const step of stepsOf(skill)) {
      if (step.kind !== 'execute') continue;
      const signature = skill.tools.get(step.tool.name)?.signature;
      if (signature) checkStep(step.tool.name, step.parameters, signature, report);
    }
    for (const tool of skill.tools.values()) checkValidator(tool, skill, project, report);
  }
}

function checkStep(tool: string, parameters: ArgumentMap, signature: Signature, report: Report): void {
  const misfits = misfitsOf(parameters, signature.parameters);
  // A misspelt parameter is one mistake, not an unknown one and a missing one.
  const meant = misfits.flatMap((misfit) => {
    const likely = misfit.kind === 'unknown' && closest(misfit.name, misfit.known);
    return likely ? misfit.path.slice(0, -misfit.name.length) + likely : [];
  });
  for (const misfit of misfits) {
    const { path, span } = misfit;
    const facts = { tool, path, signature };
    if (misfit.kind === 'type') report('parameter-type', span, { ...misfit, ...facts });
    else if (misfit.kind === 'wider') report('enum-too-wide', span, { ...misfit, ...facts });
    else if (misfit.kind === 'unknown')
      report('unknown-parameter', span, { ...misfit, ...facts, known: () => misfit.known });
    else if (!meant.includes(path)) report('missing-parameter', span, facts);
  }
}

function checkValidator({ name: tool, signature, span }: Tool, skill: Skill, project: Project, report: Report): void {
  if (!signature || !tool.startsWith(VALIDATOR)) return;
  const name = tool.slice(VALIDATOR.length);
  if (!skill.entries.has(name) && !project.entries.has(name)) {
    report('validator-without-entry', span, {
      name,
      known: () => [...skill.entries.keys(), ...project.entries.keys()],
    });
  }
  if (misfitsOf({ kind: 'map', fields: [], span }, signature.parameters).length > 0) {
    report('validator-with-parameters', span, { tool, entry: name });
  }
}
