// What needs no search, however large the skill.
import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import type { Skill } from '../ir/index.js';
import type { Claim } from './claim.js';
import type { World } from './explore/world.js';
import { canBeSilent } from './rule.js';
import { predicateOf } from './values/predicate.js';
import { NONE } from './values/sets.js';

/**
 * Whether the claim follows from the tool's own constraints, in every skill of the run that has it. The runtime has one
 * way to a tool, through its gate and its confirmation, and a pause withdraws an open question.
 */
export function isGuarded({ facts, cast, space }: World, claim: Claim): boolean {
  const guards = ({ tools, responses }: Skill): boolean => {
    const { requires, confirmation } = tools.get(claim.tool) ?? {};
    if (claim.kind === 'after')
      return confirmation?.ask?.name === claim.name && !canBeSilent(responses.get(claim.name));
    if (claim.kind !== 'only_if' || !requires) return false;
    return (
      space.sets.without(space.truthOf(predicateOf(requires)), space.truthOf(predicateOf(claim.condition))) === NONE
    );
  };
  const owners = [...facts.relations.within(cast.subject)].filter(({ tools }) => tools.has(claim.tool));
  // A button can run the validator of any skill.
  return !claim.tool.startsWith(VALIDATOR) && owners.every(guards);
}
