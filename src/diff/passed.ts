import type { Change } from '../../templates/runtime/session/changes.js';
import { type Block, type Project, type Skill, stepsOf } from '../ir/index.js';
import { type Graph, isSkill, type Node } from './graph.js';
import { Marks } from './marks.js';
import { hopsOf } from './steps.js';

/** The steps that can have a change at them, on their own block's trail, or in what that trail has called. */
export function changedTrails(old: Project, next: Project, { nodes, users }: Graph): Marks<Node> {
  const queue: (() => void)[] = [];
  const linksAway = (skill: Skill): boolean =>
    stepsOf(skill).some((step) => step.kind === 'link' && step.to === 'skill');
  const leaving = new Set([...old.skills.values()].filter(linksAway));

  const ends = new Marks<Block | Skill>(queue, (ended, change) => {
    for (const user of users.get(ended) ?? []) goOn(user, change);
  });
  const endBlock = ({ skill, block }: Node, change: Change): void => {
    ends.add(block, change);
    if (skill.start === block.id) ends.add(skill, change);
  };
  const goOn = (node: Node, change: Change): void => {
    const { skill, step, target } = node;
    for (const following of node.next) steps.add(following, change);
    if (!step || (step.kind === 'link' && step.to === 'block')) endBlock(node, change);
    // A link to a skill ends this one, also from a block that this step has called.
    if (target && (isSkill(target) ? step?.kind === 'link' : leaving.has(skill))) ends.add(skill, change);
  };
  const steps: Marks<Node> = new Marks(queue, goOn);

  // In the order of the trail, so that each step gets the earliest change, as it does when restoring.
  for (const all of nodes.values()) {
    const [first] = all as [Node];
    const hop = hopsOf(first.skill, first.block, next);
    steps.add(first, hop(null, first.id));
    for (const node of all) {
      for (const following of node.next) steps.add(following, steps.get(node) ?? hop(node.id, following.id));
    }
  }
  for (const job of queue) job();
  return steps;
}
