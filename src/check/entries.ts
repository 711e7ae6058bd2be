import type { Report } from '../diagnostics/index.js';
import { type Project, type Skill, usesIn } from '../ir/index.js';
import type { Flow } from './flow.js';
import type { Writers } from './writers.js';

export function checkHiding(skill: Skill, project: Project, report: Report): void {
  for (const entry of skill.entries.values()) {
    const hidden = project.entries.get(entry.name);
    if (hidden) report('hidden-entry', entry.span, { entry, hidden });
  }
}

/** Entries that a step says or passes on, though nothing can have set them. */
export function checkUnsetUses(flow: Flow, writers: Writers, report: Report): void {
  const { skill, block } = flow;
  for (const step of flow.reachable) {
    const tool = step.kind === 'execute' ? skill.tools.get(step.tool.name) : undefined;
    for (const { entry, span } of step.kind === 'execute' && !tool?.signature ? usesIn(step.parameters) : []) {
      if (entry.initial !== null || writers.canWrite(entry, tool)) continue;
      report('unwritable-entry', span, { what: `the step \`${step.id}\``, entry });
    }
    const said = step.kind === 'say' ? step.response : step.kind === 'collect' ? step.utterance : undefined;
    const [variant, second] = (said && skill.responses.get(said.name)?.variants) ?? [];
    for (const part of said && variant && !second ? variant.text : []) {
      if (!said || typeof part === 'string' || part.entry.initial !== null) continue;
      const { entry } = part;
      const onlyByStep = entry.scope === skill.id && block.id === skill.start && !(entry.settable && !entry.inferred);
      if (!writers.canWrite(entry) || (onlyByStep && flow.neverSetBefore(step, entry))) {
        report('unset-placeholder', said.span, { response: said.name, use: part });
      }
    }
  }
}
