import { schemaOf } from '../../templates/runtime/rules/schema.js';
import { chartsOf } from '../graph/chart.js';
import { skillDiagram } from '../graph/index.js';
import { tooLarge } from '../graph/svg/index.js';
import { drawChart } from '../graph/svg/layout.js';
import { awaitedBy, type Entry, keyOf, type Project, type Skill, stepsOf } from '../ir/index.js';
import type { EntryInfo, OpenCall, Outline, Panel } from './protocol.js';

function infoOf(entry: Entry): EntryInfo {
  const schema = { ...schemaOf(entry), ...(entry.description && { description: entry.description }) };
  return { key: keyOf(entry), name: entry.name, schema, pii: entry.pii };
}

export function outlineOf({ persona, rules, entries, skills }: Project): Outline {
  return {
    persona,
    rules,
    entries: [...entries.values()].map(infoOf),
    skills: [...skills.values()].map((skill) => ({
      id: skill.id,
      name: skill.name,
      description: skill.description,
      blocks: [...skill.blocks.keys()],
      tools: [...skill.tools.values()].map(({ name, signature }) => ({ name, parameters: signature?.parameters })),
      entries: [...skill.entries.values()].map(infoOf),
    })),
  };
}

export function panelsOf(skill: Skill): Panel[] {
  return chartsOf(skillDiagram(skill)).map((chart) => ({
    block: chart.of === 'steps' ? chart.title : undefined,
    drawing: tooLarge(chart) ?? drawChart(chart),
  }));
}

/** A tool likely writes what its source does or, without that, what the skill looks at right after it. */
export function writesOf(project: Project, skill: Skill, tool: string): Pick<OpenCall, 'likely' | 'others'> {
  const written = skill.tools.get(tool)?.signature?.writes;
  const read = readAfter(skill, tool);
  const isLikely = (entry: Entry): boolean =>
    written ? written.includes(entry.name) || written.includes(keyOf(entry)) : read.has(entry);
  const entries = [...skill.entries.values(), ...project.entries.values()].filter(
    ({ writableBy }) => writableBy?.includes(skill.id) ?? true,
  );
  return {
    likely: entries.filter(isLikely).map(infoOf),
    others: entries.filter((entry) => !isLikely(entry)).map(infoOf),
  };
}

function readAfter(skill: Skill, tool: string): Set<Entry> {
  const success = skill.responses.get(skill.tools.get(tool)?.onSuccess?.name ?? '');
  const said = (success?.variants ?? []).flatMap(({ text }) =>
    text.flatMap((part) => (typeof part === 'string' ? [] : part.entry)),
  );
  const near = [...skill.blocks.values()].flatMap(({ steps }) =>
    [...steps.values()]
      .filter((step) => step.kind === 'execute' && step.tool.name === tool)
      .flatMap((step) => [step, ...step.next.flatMap(({ target }) => steps.get(target) ?? [])]),
  );
  // One that no step runs is there to end a step that waits.
  const steps = near.length > 0 ? near : stepsOf(skill).filter(({ kind }) => kind === 'instructions');
  const read = steps.flatMap((step) => [
    ...awaitedBy(step),
    ...step.next.flatMap(({ condition }) => condition?.reads ?? []),
  ]);
  const collected = new Set(stepsOf(skill).flatMap((step) => (step.kind === 'collect' ? step.entry : [])));
  return new Set([...read, ...said].filter((entry) => !collected.has(entry)));
}
