import { basename } from 'node:path';
import type { Diagram } from '../../graph/index.js';
import type { Project } from '../../ir/index.js';
import { defineCommand, PATH } from '../command.js';
import { Failure, UsageError } from '../failure.js';
import { openProject } from '../open.js';
import { inform, print } from '../terminal.js';

const NARROW = 'Draw a part of it with --skill or --block';

export const command = defineCommand({
  summary: 'Draw a project, a skill or a block',
  args: PATH,
  options: {
    format: { choices: ['mermaid', 'svg'], help: 'What to print (default: mermaid)' },
    skill: { value: 'id', help: 'Draw only this skill' },
    block: { value: 'id', help: 'Draw only this block' },
  },
  examples: ['skillc graph --format svg > skills.svg', 'skillc graph --skill refund --block main'],

  async run([path], { format, skill, block }) {
    const { folder, project } = await openProject(path);
    const diagram = await choose(project, basename(folder.root), skill ?? folder.skill, block);
    if (format === 'svg') {
      const { refusalOf, toSvg } = await import('../../graph/svg/index.js');
      const refusal = refusalOf(diagram);
      if (refusal) throw new Failure(`${refusal} ${NARROW}, or use --format mermaid.`);
      print(toSvg(diagram));
    } else {
      const { fitsMermaid, toMermaid } = await import('../../graph/mermaid.js');
      const text = toMermaid(diagram);
      print(text);
      if (!fitsMermaid(text))
        inform(`warning: This is more than Mermaid draws by default. ${NARROW}, or use --format svg.\n`);
    }
    return 0;
  },
});

async function choose(project: Project, title: string, skillId?: string, blockId?: string): Promise<Diagram> {
  const [{ projectDiagram, skillDiagram }, { unknown }] = await Promise.all([
    import('../../graph/index.js'),
    import('../help.js'),
  ]);
  const skill = skillId === undefined ? undefined : project.skills.get(skillId);
  if (skillId !== undefined && !skill) throw unknown('skill', skillId, [...project.skills.keys()]);
  if (blockId === undefined) return skill ? skillDiagram(skill) : projectDiagram(project, title);

  const skills = skill ? [skill] : [...project.skills.values()];
  const [owner, other] = skills.filter(({ blocks }) => blocks.has(blockId));
  if (!owner) throw unknown('block', blockId, [...new Set(skills.flatMap(({ blocks }) => [...blocks.keys()]))]);
  if (other)
    throw new UsageError(`Both ${owner.id} and ${other.id} have a block \`${blockId}\`. Pick one with --skill.`);
  return skillDiagram(owner, owner.blocks.get(blockId));
}
