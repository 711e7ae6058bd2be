import type { Report } from '../diagnostics/index.js';
import type { Skill } from '../ir/index.js';
import { answer, casesOf } from './cases.js';

/** Finds the responses that have no variant for some values. What is unset is left out, since it may never be. */
export function checkVariants(skill: Skill, report: Report): void {
  for (const { name, variants, span } of skill.responses.values()) {
    const conditions = variants.flatMap(({ condition }) => condition ?? []);
    if (conditions.length === 0 || conditions.length < variants.length) continue;
    const example = casesOf(conditions)?.find(
      (values) =>
        ![...values.values()].includes(null) && !conditions.some(({ expression }) => answer(expression, values)),
    );
    if (example) report('silent-response', span, { name, examples: [example] });
  }
}
