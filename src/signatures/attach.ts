import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import type { Report } from '../diagnostics/problem.js';
import { closest, slips } from '../diagnostics/suggest.js';
import type { Project, Skill, Span, Tool } from '../ir/index.js';
import { checkUse } from './memory-use.js';
import type { Export, Place } from './reading.js';

export interface Defined extends Export {
  readonly span: Span;
  /** Absent for a shared tool. */
  readonly skill: string | undefined;
}

type Table = ReadonlyMap<string, Defined>;

const UNCONSTRAINED = { requires: undefined, confirmation: undefined, onSuccess: undefined, onFailure: undefined };

/** A skill's tools are its own files' exports, and the shared ones that it names and does not shadow. */
export function attach(
  project: Project,
  defined: readonly Defined[],
  spanOf: (place: Place) => Span,
  report: Report,
): Project {
  const tables = tablesOf(defined, report);
  const shared: Table = tables.get(undefined) ?? new Map();
  const named = new Set<string>();

  const withTools = (skill: Skill): Skill => {
    const own: Table = tables.get(skill.id) ?? new Map();
    const tools = new Map<string, Tool>();
    for (const name of new Set([...skill.tools.keys(), ...own.keys()])) {
      const definition = own.get(name) ?? shared.get(name);
      const tool = skill.tools.get(name);
      named.add(name);
      if (definition) {
        const { signature, span } = definition;
        tools.set(name, { name, ...UNCONSTRAINED, invokable: true, span, ...tool, signature });
        for (const use of definition.uses) checkUse(project, skill, name, use, spanOf(use.place), report);
      } else if (tool) {
        tools.set(name, tool);
        warnOfNearMiss(tool, [own, shared], report);
      }
    }
    return { ...skill, tools };
  };

  const skills = new Map(Array.from(project.skills, ([id, skill]) => [id, withTools(skill)]));
  for (const { name, span } of shared.values()) {
    if (name.startsWith(VALIDATOR) && !named.has(name)) report('unimported-validator', span, { name });
  }
  return { ...project, skills };
}

function tablesOf(defined: readonly Defined[], report: Report): Map<string | undefined, Table> {
  const tables = new Map<string | undefined, Map<string, Defined>>();
  for (const tool of defined) {
    const table = tables.get(tool.skill) ?? new Map<string, Defined>();
    tables.set(tool.skill, table);
    const first = table.get(tool.name);
    if (!first) table.set(tool.name, tool);
    else if (first.origin !== tool.origin) report('duplicate-tool', tool.span, { name: tool.name, first: first.span });
  }
  return tables;
}

/** A misspelt name declares a second tool for the app to supply, and its constraints miss the real one. */
function warnOfNearMiss({ name, span }: Tool, tables: readonly Table[], report: Report): void {
  for (const table of tables) {
    const likely = table.get(closest(name, table.keys()) ?? '');
    if (!likely || slips(name, likely.name) > (name.length > 12 ? 2 : 1)) continue;
    report('misspelt-tool', span, { name, likely: likely.name, definition: likely.span });
    return;
  }
}
