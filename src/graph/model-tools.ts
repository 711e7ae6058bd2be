import { type Block, mayNeedTool, passagesOf, type Skill, stepsOf, toolsAdmittedBy } from '../ir/index.js';

/** Each tool takes two walks of its block. In a block of more steps than this, all are taken to be callable. */
const WALKABLE = 500;

function reach(from: readonly string[], next: (id: string) => readonly string[]): Set<string> {
  const reached = new Set(from);
  for (const id of reached) for (const other of next(id)) reached.add(other);
  return reached;
}

/** The tools that can be neither behind nor ahead of a step that may need a tool to end. */
function passedBy({ steps, start }: Block): string[] {
  const needy = [...steps.values()].filter(mayNeedTool);
  if (needy.length === 0) return [];
  const runs = [...steps.values()].flatMap((step) =>
    step.kind === 'execute' ? { id: step.id, tool: step.tool.name } : [],
  );
  if (steps.size > WALKABLE) return runs.map(({ tool }) => tool);

  const after = (id: string): string[] => steps.get(id)?.next.map(({ target }) => target) ?? [];
  const before = new Map([...steps.keys()].map((id): [string, string[]] => [id, []]));
  for (const id of steps.keys()) for (const target of after(id)) before.get(target)?.push(id);

  return runs.flatMap(({ id, tool }) => {
    const ahead = reach(
      runs.flatMap((run) => (run.tool === tool ? run.id : [])),
      (step) => before.get(step) ?? [],
    );
    const around = reach([start], (step) => (step === id ? [] : after(step)));
    return needy.some((step) => around.has(step.id) && !ahead.has(step.id)) ? tool : [];
  });
}

/** How each tool can run apart from its steps, which a picture of the steps alone would hide from a reviewer. */
export function waysToTools(skill: Skill): Map<string, { readonly text: string; readonly chosen?: true }> {
  const stepTools = new Set(stepsOf(skill).flatMap((step) => (step.kind === 'execute' ? step.tool.name : [])));
  const admitted = new Set([
    ...passagesOf(skill).flatMap((passage) => toolsAdmittedBy(passage, skill)),
    ...[...skill.blocks.values()].flatMap(passedBy),
  ]);
  const ways: ReturnType<typeof waysToTools> = new Map();
  for (const { name, invokable } of skill.tools.values()) {
    const checked = /^run_after_setting_(.+)/.exec(name)?.[1];
    if (checked) ways.set(name, { text: `checks each ${checked}` });
    else if (invokable && !stepTools.has(name)) ways.set(name, { text: 'may call', chosen: true });
    else if (invokable && admitted.has(name))
      ways.set(name, { text: 'may call, if its step is not ahead', chosen: true });
  }
  return ways;
}
