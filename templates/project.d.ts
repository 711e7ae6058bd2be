// Stands in for a project's generated `project.ts`, so that the adapters can be type-checked where they are.
import type { Project } from './runtime/session/index.js';

export const project: Project;
