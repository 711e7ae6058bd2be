// What generated skills and machines import. Sessions are apart, in `session/index.ts`.
export { and, block } from './machine/block.js';
export { connect } from './machine/connect.js';
export type { Seeds } from './machine/kit.js';
export { above, atLeast, atMost, below, either, equal, negate, oneOf, truthy } from './rules/conditions.js';
export type { Event } from './rules/events.js';
export type { Json, JsonMap } from './rules/json.js';
export { scope } from './rules/memory.js';
export type { Outcome } from './rules/outcome.js';
export type { RefusalCode } from './rules/refusal.js';
export { defineSkill, type Shared, type Skill } from './rules/skill.js';
export type * from './typing.js';
