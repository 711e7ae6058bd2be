import type { Report } from '../diagnostics/index.js';
import { type Entry, keyOf, type Name, type Project, type Skill, stepsOf, type Tool, usesIn } from '../ir/index.js';
import type { Flow } from './flow.js';
import type { Writers } from './writers.js';

export function checkHiding(skill: Skill, project: Project, report: Report): void {
  for (const entry of skill.entries.values()) {
    const hidden = project.entries.get(entry.name);
    if (hidden && !isDraft(entry, hidden, skill)) report('hidden-entry', entry.span, { entry, hidden });
  }
}

/** The model fills in a draft, which a tool then copies to the project's entry, since that is written only once. */
function isDraft(entry: Entry, hidden: Entry, { tools, source }: Skill): boolean {
  const copies = ({ signature }: Tool): boolean => signature?.writes?.includes(keyOf(hidden)) ?? true;
  const named = source.text.includes(keyOf(hidden));
  return entry.settable && hidden.writeOnce && !hidden.seed && !named && [...tools.values()].some(copies);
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
    if (!said) continue;
    checkPlaceholders(skill, said, report, (entry) => {
      const onlyByStep = entry.scope === skill.id && block.id === skill.start && !(entry.settable && !entry.inferred);
      return !writers.canWrite(entry) || (onlyByStep && flow.neverSetBefore(step, entry));
    });
  }
}

/** The same for the responses of triggers and tool constraints. */
export function checkUnsetAnnouncements(skill: Skill, writers: Writers, report: Report): void {
  for (const { response, when } of skill.triggers) {
    // Only the `values` of `activate` are written before an `on: activate` response.
    const tooEarly = (entry: Entry): boolean =>
      !when &&
      !skill.lifecycle &&
      entry.scope === skill.id &&
      !entry.settable &&
      !stepsOf(skill).some((step) => step.kind === 'collect' && step.entry === entry);
    checkPlaceholders(skill, response, report, (entry) => tooEarly(entry) || !writers.canWrite(entry));
  }
  for (const tool of skill.tools.values()) {
    const { confirmation, onSuccess, onFailure } = tool;
    for (const said of [confirmation?.ask, confirmation?.denied, onSuccess, onFailure]) {
      const pending = said === confirmation?.ask ? tool : undefined;
      if (said) checkPlaceholders(skill, said, report, (entry) => !writers.canWrite(entry, pending));
    }
  }
}

/** With several variants, a condition may well keep the gap from being said. */
function checkPlaceholders(skill: Skill, said: Name, report: Report, isUnset: (entry: Entry) => boolean): void {
  const [variant, second] = skill.responses.get(said.name)?.variants ?? [];
  for (const use of variant && !second ? variant.text : []) {
    if (typeof use === 'string' || use.entry.initial !== null || !isUnset(use.entry)) continue;
    report('unset-placeholder', said.span, { response: said.name, use });
  }
}
