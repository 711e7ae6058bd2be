import { type Block, END, type Step } from '../ir/index.js';

export const targetsOf = ({ next }: Step): string[] => [...new Set(next.map(({ target }) => target))];

/** The steps that can be reached, each before those that it leads to, loops aside. */
function inOrder(block: Block): string[] {
  const finished: string[] = [];
  const seen = new Set([END]);
  const stack = [{ id: END, rest: [block.start] }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const id = top.rest.pop();
    if (id === undefined) {
      finished.push(top.id);
      stack.pop();
    } else if (!seen.has(id)) {
      seen.add(id);
      stack.push({ id, rest: targetsOf(block.steps.get(id) as Step) });
    }
  }
  return finished.reverse().slice(1);
}

/** For each step, the nearest one that every way to it passes, by Cooper, Harvey and Kennedy's iteration. */
function dominators(sources: readonly (readonly number[])[]): Int32Array {
  const above = new Int32Array(sources.length).fill(-1);
  above[0] = 0;
  const meet = (one: number, other: number): number => {
    let [a, b] = [one, other];
    while (a !== b) {
      if (a > b) a = above[a] as number;
      else b = above[b] as number;
    }
    return a;
  };
  for (let changed = true; changed; ) {
    changed = false;
    for (let at = 1; at < sources.length; at++) {
      // From the last source to the first, the meeting point only climbs.
      const found = (sources[at] ?? []).filter((source) => above[source] !== -1).reduceRight(meet);
      changed ||= above[at] !== found;
      above[at] = found;
    }
  }
  return above;
}

/**
 * The targets of each step that can follow it on a trail. Jumping back cuts the trail, so a jump to a step that every
 * way here has passed leaves nothing behind.
 */
export function forwardTargets(block: Block): Map<string, string[]> {
  const order = inOrder(block);
  const index = new Map(order.map((id, at) => [id, at]));
  const targets = order.map((id) => targetsOf(block.steps.get(id) as Step));
  const sources = order.map((): number[] => []);
  for (const [at, all] of targets.entries()) for (const target of all) sources[index.get(target) ?? -1]?.push(at);

  const above = dominators(sources);
  const dominates = (upper: number, lower: number): boolean => {
    let at = lower;
    while (at > upper) at = above[at] as number;
    return at === upper;
  };
  const isForward = (from: number, target: string): boolean =>
    target === END || !dominates(index.get(target) as number, from);
  return new Map(order.map((id, at) => [id, targets[at]?.filter((target) => isForward(at, target)) ?? []]));
}
