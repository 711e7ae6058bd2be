export * from './block.js';
export type * from './condition.js';
export * from './facts.js';
export type * from './memory.js';
export type * from './project.js';
export type * from './span.js';
export type * from './text.js';
export type * from './tool.js';
