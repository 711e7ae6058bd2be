import type { Condition, Response, Skill, Span } from '../ir/index.js';

/** One entry of `guarantees.yml`, with every name resolved. */
export interface Rule {
  readonly name: string;
  readonly skill: Skill;
  readonly tool: string;
  /** Tools and responses. `worded` is for a response that the project has text for. */
  readonly after: readonly { readonly name: string; readonly worded: boolean }[];
  readonly onlyIf: Condition | undefined;
  readonly atMostOnce: boolean;
  readonly span: Span;
}

/** With a condition on every variant, the runtime can come to say it and have no words. */
export function canBeSilent(response: Response | undefined): response is Response {
  const variants = response?.variants ?? [];
  return variants.length > 0 && variants.every(({ condition }) => condition);
}
