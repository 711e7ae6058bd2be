// Spreads each change to every place that can have it behind. Each place is visited once, so no path is listed.
import { type Change, removed, startChange, unmet } from '../../templates/runtime/session/changes.js';
import { conditionFingerprint } from '../emit/fingerprints.js';
import { type Block, type Condition, openBlocks, type Project, type Skill, type Step } from '../ir/index.js';
import { graphOf, isSkill, type Node } from './graph.js';
import { Marks } from './marks.js';
import { changedTrails } from './passed.js';

/** A place where a saved conversation can wait, and a change that can keep it from resuming there. */
export interface Stranded {
  readonly skill: string;
  /** `null` in the skill's prose. */
  readonly block: string | null;
  readonly step: string | null;
  readonly change: Change;
}

const WAITING = new Set<Step['kind'] | undefined>(['instructions', 'collect', 'listen', 'execute']);

function isNew(was: Condition | undefined, now: Condition | undefined): boolean {
  return now !== undefined && conditionFingerprint(now) !== (was && conditionFingerprint(was));
}

/** What stops every run of the skill that has started. */
function runChange(old: Skill, now: Skill | undefined): Change | undefined {
  if (!now) return removed(old.id);
  if (isNew(old.precondition?.satisfiedWhen, now.precondition?.satisfiedWhen)) return unmet(old.id, 'precondition');
  if (isNew(old.requires, now.requires)) return unmet(old.id, 'requires');
  return old.start === undefined ? startChange(old.id, null, now.start) : undefined;
}

/** What stops a run that waits for its precondition. */
function pendingChange(old: Skill, now: Skill | undefined): Change | undefined {
  if (!now) return removed(old.id);
  const gone = old.start === undefined ? undefined : openBlocks(old).find((block) => !now.blocks.has(block));
  return gone === undefined ? undefined : removed(old.id, gone);
}

export function stranded(old: Project, next: Project): Stranded[] {
  const graph = graphOf(old);
  const trails = changedTrails(old, next, graph);
  const nodesIn = (skill: Skill): Node[] => [...skill.blocks.values()].flatMap((block) => graph.nodes.get(block) ?? []);
  const resolver = ({ precondition }: Skill): Skill | undefined =>
    precondition && old.skills.get(precondition.resolveWith.name);
  const queue: (() => void)[] = [];

  // Skills that can run on top of something that has changed.
  const above: Marks<Skill> = new Marks(queue, (skill, change) => {
    above.add(resolver(skill), change);
    for (const { target } of nodesIn(skill)) if (target && isSkill(target)) above.add(target, change);
  });
  // Blocks that a changed trail can call or link to.
  const entered: Marks<Block> = new Marks(queue, (block, change) => {
    for (const node of graph.nodes.get(block) ?? []) handOver(node, change);
  });
  const handOver = ({ step, target }: Node, change: Change | undefined): void => {
    if (!target || !isSkill(target)) {
      entered.add(target, change);
    } else if (step?.kind === 'call') {
      above.add(target, change);
    } else {
      above.add(resolver(target), change);
      if (target.start !== undefined) entered.add(target.blocks.get(target.start), change);
    }
  };

  const whole = new Map([...old.skills.values()].map((skill) => [skill, runChange(skill, next.skills.get(skill.id))]));
  for (const [skill, change] of whole) {
    above.add(resolver(skill), pendingChange(skill, next.skills.get(skill.id)));
    for (const node of nodesIn(skill)) {
      handOver(node, trails.get(node));
      if (node.step?.kind === 'call' && node.target && isSkill(node.target)) above.add(node.target, change);
    }
  }
  for (const job of queue) job();

  return [...whole].flatMap(([skill, own]) => {
    const everywhere = own ?? above.get(skill);
    const places = nodesIn(skill).flatMap((node) => {
      const change = WAITING.has(node.step?.kind) && (trails.get(node) ?? entered.get(node.block) ?? everywhere);
      return change ? { skill: skill.id, block: node.block.id, step: node.id, change } : [];
    });
    const inProse = skill.start === undefined && everywhere;
    return inProse ? [{ skill: skill.id, block: null, step: null, change: inProse }, ...places] : places;
  });
}
