export { defineProject, type Project } from './project.js';
export * from './public.js';
export { create, type RestoreOptions, type Result, reopen, type Session, type SessionOptions } from './session.js';
export type { ToolFunctions } from './toolbox.js';
