// The last resort for a skill that is too large to search.
import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import type { Tool } from '../ir/index.js';
import type { Claim } from './claim.js';
import type { World } from './explore/world.js';
import { predicateOf } from './values/predicate.js';
import { NONE } from './values/sets.js';

/**
 * Whether the claim follows from the tool's own constraints, in every skill of the run that has it. The runtime has one
 * way to a tool, through its gate and its confirmation, and a pause withdraws an open question.
 */
export function isGuarded({ facts, cast, space }: World, claim: Claim): boolean {
  const guards = ({ requires, confirmation }: Tool): boolean => {
    if (claim.kind === 'after') return confirmation?.ask?.name === claim.name;
    if (claim.kind !== 'only_if' || !requires) return false;
    return (
      space.sets.without(space.truthOf(predicateOf(requires)), space.truthOf(predicateOf(claim.condition))) === NONE
    );
  };
  const tools = [...facts.relations.within(cast.subject)].flatMap((skill) => skill.tools.get(claim.tool) ?? []);
  // A button can run the validator of any skill.
  return !claim.tool.startsWith(VALIDATOR) && tools.every(guards);
}
