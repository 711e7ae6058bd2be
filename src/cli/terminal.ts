import { writeSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { isSystemError } from './failure.js';

export type Stream = 'stdout' | 'stderr';

/** A result, on standard output. */
export const print = (text: string): void => write('stdout', text);

/** Anything else, on standard error. */
export const inform = (text: string): void => write('stderr', text);

/** Writes to the descriptor itself, since setting up `process.stdout` is a twentieth of a small build. */
function write(stream: Stream, text: string): void {
  // A Windows console takes Unicode and colours only through the stream.
  if (process.platform === 'win32' && process[stream].isTTY) return void process[stream].write(text);
  let rest = Buffer.from(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(stream === 'stdout' ? 1 : 2, rest));
    } catch (error) {
      const code = isSystemError(error) ? error.code : undefined;
      if (code === 'EAGAIN') waitForReader();
      // A reader may leave early, as `head` does. The command still ends with its own status.
      else if (code === 'EPIPE' || code === 'ECONNRESET' || stream === 'stderr') return;
      else throw error;
    }
  }
}

function waitForReader(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

export function hasColor(stream: Stream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return process[stream].isTTY === true && TERM !== 'dumb';
}

/** A path as editors and CI can follow it: from the working folder if it lies inside, or else absolute. */
export function shown(path: string): string {
  const near = relative('.', path);
  const outside = near === '..' || near.startsWith(`..${sep}`) || isAbsolute(near);
  return (outside ? path : near || '.').replaceAll(sep, '/');
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
