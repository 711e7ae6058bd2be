// Stands in for a project's generated `index.ts`, so that the adapters can be type-checked where they are.
import type * as runtime from './runtime/session/index.js';

export type Session = runtime.Session;
export type SessionOptions = runtime.SessionOptions;
export type RestoreOptions = runtime.RestoreOptions;
export type Command = Parameters<Session['send']>[0];
export type Event = Extract<runtime.Result, { ok: true }>['events'][number];

export function createSession(options: SessionOptions): Session;
export function restoreSession(snapshot: unknown, options: RestoreOptions): Session;
