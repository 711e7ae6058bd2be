import type { Change } from './changes.js';

/** Why one task, or one value in memory, cannot go on under these skills. */
export interface Conflict extends Change {
  /** The skill that the task began with, and where it waits. `null` for a value that is held against no task. */
  readonly task: { readonly skill: string; readonly at: string; readonly paused: boolean } | null;
}

export class SnapshotError extends Error {
  override readonly name = 'SnapshotError';
  /** Only a `conflict` can be settled with `onConflict`. */
  readonly code: 'malformed' | 'unknown_version' | 'conflict';
  readonly conflicts: readonly Conflict[];
  /** Those of the first conflict. */
  readonly skill: string | null;
  readonly block: string | null;
  readonly step: string | null;

  constructor(code: SnapshotError['code'], message: string, conflicts: readonly Conflict[] = []) {
    super(message);
    const [first] = conflicts;
    this.code = code;
    this.conflicts = conflicts;
    this.skill = first?.skill ?? null;
    this.block = first?.block ?? null;
    this.step = first?.step ?? null;
  }
}

/** `problem` quotes no value, since any may be `pii`. */
export function malformed(problem: string): never {
  throw new SnapshotError('malformed', `The snapshot is cut short or malformed: ${problem}.`);
}
