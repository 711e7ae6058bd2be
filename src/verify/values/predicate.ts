import * as helpers from '../../../templates/runtime/rules/conditions.js';
import type { Predicate } from '../../../templates/runtime/rules/skill.js';
import { FileBuilder } from '../../emit/code/file.js';
import { predicate } from '../../emit/condition.js';
import type { Condition } from '../../ir/index.js';

const made = new WeakMap<Condition, Predicate>();

/** A rule's condition as the code that a gate with the same text would be. */
export function predicateOf(condition: Condition): Predicate {
  const known = made.get(condition);
  if (known) return known;
  const code = predicate(new FileBuilder('rule.ts'), condition);
  const test: Predicate = new Function(...Object.keys(helpers), `return ${code};`)(...Object.values(helpers));
  made.set(condition, test);
  return test;
}
