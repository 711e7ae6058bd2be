import type { Project } from '../ir/index.js';
import { type Misfit, misfits } from './memory.js';
import { type Safeguard, safeguards } from './safeguards.js';
import { type Stranded, stranded } from './stranded.js';

export interface Diff {
  /** Every conversation that was saved under the old project resumes under the new one. */
  readonly resumes: boolean;
  readonly stranded: readonly Stranded[];
  readonly misfits: readonly Misfit[];
  readonly safeguards: readonly Safeguard[];
}

export function diff(old: Project, next: Project): Diff {
  const found = { stranded: stranded(old, next), misfits: misfits(old, next), safeguards: safeguards(old, next) };
  return { resumes: found.stranded.length + found.misfits.length === 0, ...found };
}
