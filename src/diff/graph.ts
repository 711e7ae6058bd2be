import { type Block, END, type Project, type Skill, type Step } from '../ir/index.js';
import { addTo } from '../ir/lists.js';
import { forwardTargets } from './forward.js';

/** A step that can be reached, or a block's `END`. */
export interface Node {
  readonly skill: Skill;
  readonly block: Block;
  readonly id: string;
  readonly step: Step | undefined;
  /** What can follow it on a trail. */
  readonly next: Node[];
  /** What it calls or links to. */
  readonly target: Block | Skill | undefined;
}

export interface Graph {
  /** For each block: its first node, then the others. */
  readonly nodes: ReadonlyMap<Block, readonly Node[]>;
  /** The steps that call or link to each block and skill. */
  readonly users: ReadonlyMap<Block | Skill, readonly Node[]>;
}

export const isSkill = (target: Block | Skill): target is Skill => 'blocks' in target;

function nodesOf(project: Project, skill: Skill, block: Block): Node[] {
  const forward = forwardTargets(block);
  const nodes = new Map(
    [...forward.keys(), END].map((id): [string, Node] => {
      const step = block.steps.get(id);
      const hands = step?.kind === 'call' || step?.kind === 'link';
      const target = hands ? (step.to === 'block' ? skill.blocks : project.skills).get(step.target.name) : undefined;
      return [id, { skill, block, id, step, next: [], target }];
    }),
  );
  for (const [id, targets] of forward)
    for (const target of targets) nodes.get(id)?.next.push(nodes.get(target) as Node);
  return [...nodes.values()];
}

export function graphOf(project: Project): Graph {
  const nodes = new Map<Block, Node[]>();
  const users = new Map<Block | Skill, Node[]>();
  for (const skill of project.skills.values()) {
    for (const block of skill.blocks.values()) {
      const all = nodesOf(project, skill, block);
      nodes.set(block, all);
      for (const node of all) if (node.target) addTo(users, node.target, node);
    }
  }
  return { nodes, users };
}
