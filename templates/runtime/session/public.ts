// What a project's `index.ts` passes on as it is.
export { type Conflict, SnapshotError } from './error.js';
export type { OnConflict, Remedy } from './restore.js';
export type { Journal } from './session.js';
export type { Snapshot } from './snapshot.js';
export type { View } from './view.js';
