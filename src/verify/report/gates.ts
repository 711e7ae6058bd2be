// The gate report: what stands between each tool and a model that wants to run it.
import { VALIDATOR } from '../../../templates/runtime/rules/set.js';
import {
  keyOf,
  mayNeedTool,
  type Project,
  passagesOf,
  type Skill,
  type Span,
  type Tool,
  toolsAdmittedBy,
} from '../../ir/index.js';
import type { Style } from './style.js';
import { writersByEntry } from './written-by.js';

export function renderGates(project: Project, style: Style): string {
  const byEntry = writersByEntry(project, style);
  const reports = [...project.skills.values()].flatMap((skill) =>
    [...skill.tools.values()].map((tool) => {
      const { requires, confirmation } = tool;
      const sources = (requires?.reads ?? []).map((entry) => `  ${keyOf(entry)}: ${byEntry(skill, entry).join('; ')}`);
      const question = confirmation?.ask ? `yes, by ${confirmation.ask.name}` : 'yes, worded by the model';
      return [
        `${style.colors.bold(`${skill.id}.${tool.name}`)}  ${style.place(tool.span)}`,
        ...labelled('called by', callersOf(skill, tool, style)),
        ...labelled('requires', requires ? [requires.text, ...sources] : ['nothing']),
        ...labelled('confirmed', [confirmation ? question : 'no']),
      ].join('\n');
    }),
  );
  return reports.length > 0 ? `${style.colors.bold('Gates')}\n\n${reports.join('\n\n')}\n\n` : '';
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, at) => `  ${(at === 0 ? label : '').padEnd(11)}${line}`);
}

function callersOf(skill: Skill, tool: Tool, { place }: Style): string[] {
  const { name } = tool;
  if (skill.disabled) return ['no one: the skill is disabled'];
  const steps = [...skill.blocks.values()].flatMap((block) =>
    [...block.steps.values()].map((step) => ({ block, step })),
  );
  const running = steps.filter(({ step }) => step.kind === 'execute' && step.tool.name === name);
  const callers = running.map(({ block, step }) => `the step ${block.id}/${step.id}  ${place(step.span)}`);
  if (name.startsWith(VALIDATOR)) return [...callers, `each set of ${name.slice(VALIDATOR.length)}`];
  if (!tool.invokable) return callers.length > 0 ? callers : ['only the app'];
  if (running.length === 0) return ['the model, anywhere in the skill'];

  const texts = passagesOf(skill).filter((passage) => toolsAdmittedBy(passage, skill).includes(name));
  const waits = steps.filter(({ block, step }) => mayNeedTool(step) && running.some((each) => each.block === block));
  const byModel = (where: string, span: Span): string =>
    `the model, ${where}, if no step that runs it lies ahead  ${place(span)}`;
  return [
    ...callers,
    ...texts.map(({ span }) => byModel('while this text is shown', span)),
    ...waits.map(({ block, step }) => byModel(`at ${block.id}/${step.id} if such a step was passed by`, step.span)),
  ];
}
