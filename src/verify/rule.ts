import type { Condition, Name, Skill, Span } from '../ir/index.js';

/** One entry of `guarantees.yml`, with every name resolved. */
export interface Rule {
  readonly name: string;
  readonly skill: Skill;
  readonly tool: string;
  /** Tools and responses. */
  readonly after: readonly Name[];
  readonly onlyIf: Condition | undefined;
  readonly atMostOnce: boolean;
  readonly span: Span;
}
