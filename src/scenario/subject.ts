import type { Project as Loaded } from '../../templates/runtime/session/index.js';
import type { Project } from '../ir/index.js';

/** A project under test. */
export interface Subject {
  /** Knows its names and source lines. */
  readonly ir: Project;
  /** What `load(ir)` gives. */
  readonly loaded: Loaded;
}
