import type { Block, Project, Skill } from '../ir/index.js';
import { blockChart } from './block.js';
import { type Diagram, idOf, type Section } from './chart.js';
import { projectMap, skillMap } from './map.js';
import { prose } from './words.js';

export type { Diagram } from './chart.js';

/** The whole skill, or one of its blocks. */
export function sectionOf(skill: Skill, only?: Block): Section {
  return {
    id: idOf(skill.id),
    title: skill.name,
    description: prose(skill.description, 400).text,
    map: only ? undefined : skillMap(skill),
    blocks: (only ? [only] : [...skill.blocks.values()]).map((block) => blockChart(skill, block)),
  };
}

export function skillDiagram(skill: Skill, only?: Block): Diagram {
  return { title: skill.name, map: undefined, sections: [sectionOf(skill, only)] };
}

export function projectDiagram(project: Project, title: string): Diagram {
  const sections = [...project.skills.values()].map((skill) => sectionOf(skill));
  return { title, map: projectMap(sections.flatMap(({ map }) => map ?? [])), sections };
}
