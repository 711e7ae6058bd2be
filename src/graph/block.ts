import { type Block, END, type Skill, type Step } from '../ir/index.js';
import { type Arrow, type Box, type Chart, idOf, type Line } from './chart.js';
import { aftermathOf, argumentOf, code, conditionOf, marksOf, nameOf, prose, responseOf, textOf } from './words.js';

/** Each way out has an end of its own, since long arrows to a common one would cross all that lies between. */
export function blockChart(skill: Skill, block: Block): Chart {
  const at = (...path: string[]): string => idOf(skill.id, block.id, ...path);
  const boxes: Box[] = [{ id: at('', 'start'), kind: 'start', title: '' }];
  const arrows: Arrow[] = [];

  const leave = (from: string, step: string, kind: 'end' | 'fail', label: Line[]): void => {
    boxes.push({ id: at(step, kind), kind, title: '' });
    arrows.push({ from, to: at(step, kind), label });
  };
  const lead = (from: string, step: string, target: string, label: Line[]): void => {
    if (target === END) leave(from, step, 'end', label);
    else arrows.push({ from, to: at(target), label });
  };

  lead(at('', 'start'), '', block.start, []);
  for (const step of block.steps.values()) {
    boxes.push({ id: at(step.id), kind: step.kind, title: step.id, ...contentOf(skill, step) });
    for (const [target, label] of branchesOf(skill, step)) lead(at(step.id), step.id, target, label);
    if (step.next.at(-1)?.condition) leave(at(step.id), step.id, 'fail', [{ text: 'otherwise' }]);
  }
  return { id: at(), title: block.id, of: 'steps', boxes, arrows };
}

/** By target, so that the arrow which a trail took is never in doubt. The first match wins, so they are numbered. */
function branchesOf(skill: Skill, { next }: Step): Map<string, Line[]> {
  const numbered = next.filter(({ condition }) => condition).length > 1;
  const labels = new Map<string, Line[]>();
  for (const [index, { condition, target }] of next.entries()) {
    const label = labels.get(target) ?? [];
    const number = numbered ? `${index + 1}. ` : '';
    if (condition) label.push(code(`${number}if ${conditionOf(skill, condition)}`));
    else if (index > 0) label.push({ text: 'otherwise' });
    labels.set(target, label);
  }
  return labels;
}

export function targetOf(skill: Skill, { to, target }: Step & { kind: 'call' | 'link' }): string {
  return to === 'block' ? idOf(skill.id, target.name) : idOf(target.name);
}

function contentOf(skill: Skill, step: Step): Partial<Box> {
  switch (step.kind) {
    case 'collect': {
      const afresh = step.askBeforeFilling ? ', always asked anew' : '';
      return { lines: [...responseOf(skill, step.utterance), code(`waits for ${nameOf(skill, step.entry)}${afresh}`)] };
    }
    case 'instructions': {
      const until = step.completeWhen && `until ${conditionOf(skill, step.completeWhen)}`;
      const end = until ? `${until}${step.optional ? ', or skipped' : ''}` : 'until the model moves on';
      return { lines: [prose(textOf(skill, step.instructions.text)), code(end)] };
    }
    case 'say':
      return { lines: responseOf(skill, step.response) };
    case 'execute': {
      const tool = skill.tools.get(step.tool.name);
      const call = code(`${step.tool.name}(${argumentOf(skill, step.parameters).slice(1, -1)})`);
      return { lines: [call, ...aftermathOf(skill, tool)], marks: marksOf(skill, tool) };
    }
    case 'set_memory':
      return {
        lines: step.writes.map(({ entry, value }) => code(`${nameOf(skill, entry)} = ${JSON.stringify(value)}`)),
      };
    case 'call':
    case 'link':
      return { lines: [code(`${step.to} ${step.target.name}`)], opens: targetOf(skill, step) };
    case 'noop':
      return step.next[0]?.condition ? { kind: 'branch' } : {};
    default:
      return {};
  }
}
