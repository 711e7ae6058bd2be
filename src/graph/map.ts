// What leads to what: within a skill, and between the skills of a project.
import { openBlocks, type Passage, type Skill } from '../ir/index.js';
import { targetOf } from './block.js';
import { type Arrow, type Box, type Chart, idOf, type Line } from './chart.js';
import { waysToTools } from './model-tools.js';
import { aftermathOf, code, conditionOf, gateOf, marksOf, responseOf } from './words.js';

const LIFECYCLE = {
  session_start: 'Runs when the conversation starts.',
  continue_interrupted: 'Runs when a task ends and another is paused.',
  completed: 'Runs when the last task ends.',
};

function skillBox(skill: Skill): Box {
  const { lifecycle, hidden, disabled, completeWhen, requires, precondition } = skill;
  const usual = hidden ? 'The model cannot pick it unprompted.' : 'The model starts it when the user asks.';
  const lines: Line[] = [
    { text: disabled ? 'Disabled: nothing can start it.' : lifecycle ? LIFECYCLE[lifecycle] : usual },
  ];
  if (skill.start === undefined) lines.push({ text: 'Outside its blocks, the model leads.' });
  for (const { when, response } of skill.triggers) {
    lines.push(
      code(`${when ? `when ${conditionOf(skill, when)}` : 'at the start'}, says`),
      ...responseOf(skill, response),
    );
  }
  if (completeWhen) lines.push(code(`complete when ${conditionOf(skill, completeWhen)}`));
  const marks = [...gateOf(skill, requires), ...gateOf(skill, precondition?.satisfiedWhen)];
  return { id: idOf(skill.id), kind: 'skill', title: skill.id, lines, marks };
}

const pointer = (kind: 'skill' | 'block', id: string, title: string): Box => ({ id, kind, title, opens: id });

/** Arrows between the same two boxes become one. Those that the model chooses stay apart from the rest. */
function joined(arrows: readonly Arrow[]): Arrow[] {
  const byEnds = new Map<string, { first: Arrow; label: Map<string, Line>; steps: string[] }>();
  for (const arrow of arrows) {
    const key = `${arrow.from}${arrow.to}${arrow.chosen}${arrow.steps ? arrow.label[0]?.text : ''}`;
    const known = byEnds.get(key) ?? { first: arrow, label: new Map<string, Line>(), steps: [] as string[] };
    for (const line of arrow.label) known.label.set(line.text, line);
    known.steps.push(...(arrow.steps ?? []));
    byEnds.set(key, known);
  }
  return [...byEnds.values()].map(({ first, label, steps }) => ({ ...first, label: [...label.values()], steps }));
}

export function skillMap(skill: Skill): Chart {
  const self = idOf(skill.id);
  const block = (id: string): Box => pointer('block', idOf(skill.id, id), id);
  const other = (id: string): Box => pointer('skill', idOf(id), id);
  const boxes = new Map([skillBox(skill), ...[...skill.blocks.keys()].map(block)].map((box) => [box.id, box]));
  const arrows: Arrow[] = [];

  const lead = (from: string, to: Box, text: string, more: Partial<Arrow> = {}): void => {
    if (!boxes.has(to.id)) boxes.set(to.id, to);
    arrows.push({ from, to: to.id, label: [{ text }], ...more });
  };
  const offer = (from: string, passage: Passage): void => {
    const how = (verb: string): Partial<Arrow> => ({
      chosen: true,
      label: [passage.when ? code(`${verb} if ${conditionOf(skill, passage.when)}`) : { text: verb }],
    });
    for (const { name } of passage.blocks) lead(from, block(name), '', how('may enter'));
    for (const { name } of passage.skills) lead(from, other(name), '', how('may start'));
  };

  if (skill.precondition) lead(self, other(skill.precondition.resolveWith.name), 'first, if its gate is closed');
  if (skill.start !== undefined) lead(self, block(skill.start), 'starts in');
  for (const id of openBlocks(skill).filter((each) => each !== skill.start)) {
    lead(self, block(id), skill.start === undefined ? 'may enter' : 'may start in', { chosen: true });
  }
  for (const passage of skill.prose) offer(self, passage);
  for (const { id, description, steps } of skill.blocks.values()) {
    if (description) offer(block(id).id, description);
    for (const step of steps.values()) {
      if (step.kind === 'instructions') offer(block(id).id, step.instructions);
      if (step.kind !== 'call' && step.kind !== 'link') continue;
      const to = pointer(step.to, targetOf(skill, step), step.target.name);
      lead(block(id).id, to, step.kind === 'call' ? 'calls' : 'links to', { steps: [idOf(skill.id, id, step.id)] });
    }
  }

  for (const [name, { text, ...how }] of waysToTools(skill)) {
    const tool = skill.tools.get(name);
    const [lines, marks] = [aftermathOf(skill, tool), marksOf(skill, tool)];
    lead(self, { id: idOf(skill.id, '', name, 'tool'), kind: 'execute', title: name, lines, marks }, text, how);
  }
  return {
    id: idOf(skill.id, '', '', 'map'),
    title: 'Overview',
    of: 'map',
    boxes: [...boxes.values()],
    arrows: joined(arrows),
  };
}

/** From the maps of its skills. A skill that stands alone is left out. */
export function projectMap(maps: readonly Chart[]): Chart | undefined {
  const boxes = new Map<string, Box>();
  const arrows = maps.flatMap(({ boxes: [self, ...others], arrows }) => {
    const skills = new Map(others.filter(({ kind }) => kind === 'skill').map((box) => [box.id, box]));
    return arrows.flatMap(({ steps: _, ...arrow }) => {
      const to = skills.get(arrow.to);
      if (!self || !to) return [];
      boxes.set(self.id, pointer('skill', self.id, self.title)).set(to.id, to);
      return { ...arrow, from: self.id };
    });
  });
  if (arrows.length === 0) return undefined;
  return { id: idOf(), title: 'Between skills', of: 'map', boxes: [...boxes.values()], arrows: joined(arrows) };
}
