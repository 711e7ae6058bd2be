import { getSystemErrorMap } from 'node:util';

/** Ends a command with a message for the user. */
export class Failure extends Error {
  readonly status: number = 1;
}

export class UsageError extends Failure {
  override readonly status = 2;
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}

/** The system's own words, such as "permission denied", without Node's codes and paths. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (isSystemError(error) && getSystemErrorMap().get(error.errno ?? 0)?.[1]) || error.message;
}

export function describeFailure(error: unknown): string {
  if (error instanceof Failure) return error.message;
  if (process.env.SKILLC_DEBUG && error instanceof Error) return String(error.stack);
  if (isSystemError(error)) return error.path ? `${error.path}: ${reasonOf(error)}.` : error.message;
  return `skillc failed: ${reasonOf(error)}\nThis is a fault in skillc. Set SKILLC_DEBUG=1 for details to report.`;
}
