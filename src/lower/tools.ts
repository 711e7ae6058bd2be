import { closest, slips } from '../diagnostics/index.js';
import type { Name, Tool } from '../ir/index.js';
import type { PassageSyntax, SkillSyntax } from '../parse/syntax.js';
import { lowerCondition } from './condition.js';
import type { Scope } from './scope.js';

/** What `@tool.` may name without declaring a tool: the session's commands, and their names in Mantle. */
export const COMMANDS = new Set(
  `activate enter set call confirm advance retry complete cancel set_memory set_fields listen hangup
   activate_skill complete_skill cancel_skill`.split(/\s+/),
);

/** Past this many tools, comparing each constraint with each tool would be slow. */
const COMPARED = 200;

export function lowerTools({ front, prose, blocks }: SkillSyntax, scope: Scope): Map<string, Tool> {
  const run: Name[] = [];
  const passages: PassageSyntax[] = [...prose];
  for (const { description, steps } of blocks) {
    if (description) passages.push(description);
    for (const { does } of steps) {
      if (does.kind === 'execute') run.push(does.tool);
      else if (does.kind === 'instructions') passages.push(does.instructions);
    }
  }
  const referred = passages.flatMap((passage) => passage.tools).filter(({ name }) => !COMMANDS.has(name));
  const named = [...front.imports, ...run, ...referred].sort((a, b) => a.span.start - b.span.start);

  const tools = new Map<string, Tool>();
  for (const { tool, requires, ...rest } of front.constraints) {
    tools.set(tool.name, { ...rest, ...tool, requires: lowerCondition(requires, scope), signature: undefined });
  }
  const free = new Map<string, Name>();
  for (const use of named) if (!tools.has(use.name) && !free.has(use.name)) free.set(use.name, use);
  if (free.size > 0 && free.size + tools.size <= COMPARED) warnOfLooseConstraints(tools, free, named, passages, scope);
  for (const [name, { span }] of free) {
    const open = { requires: undefined, confirmation: undefined, onSuccess: undefined, onFailure: undefined };
    tools.set(name, { name, ...open, invokable: true, signature: undefined, span });
  }
  return tools;
}

/** A misspelt name declares a second tool, and leaves the real one without its gate. */
function warnOfLooseConstraints(
  constrained: ReadonlyMap<string, Tool>,
  free: ReadonlyMap<string, Name>,
  named: readonly Name[],
  passages: readonly PassageSyntax[],
  scope: Scope,
): void {
  const used = new Set(named.map(({ name }) => name));
  for (const { name, span } of constrained.values()) {
    const likely = used.has(name) ? undefined : free.get(likelyFor(name, [...free.keys()]) ?? '');
    if (!likely) continue;
    const inText = passages.some(({ words }) => words.some(({ value }) => value.split(/[^\w-]+/).includes(name)));
    if (!inText) scope.report('loose-constraint', span, { name, likely });
  }
}

/** A slip of the hand, or the same name with its last words left off. */
function likelyFor(name: string, names: readonly string[]): string | undefined {
  const near = closest(name, names);
  if (near !== undefined && slips(name, near) <= (name.length > 12 ? 2 : 1)) return near;
  return names.find((other) => other.startsWith(`${name}_`));
}
