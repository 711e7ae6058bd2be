import type { Colors } from 'picocolors/types.js';

/** The terminal, as a conversation needs it. */
export interface Console {
  readonly colors: Colors;
  /** Absent once the input has ended. */
  read(prompt: string): Promise<string | undefined>;
  write(line: string): void;
  /** Runs something slow. The signal is aborted if the user interrupts it. */
  wait<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>;
}

/** A line that the author must type again. */
export class Mistake extends Error {}

/** A model or a tool must not be able to move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}
