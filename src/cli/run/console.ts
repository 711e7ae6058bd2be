import { createInterface } from 'node:readline';
import colors from 'picocolors';
import { type Console, printable } from '../../run/console.js';
import { hasColor, print } from '../terminal.js';

export function openConsole(): Console & { close(): void } {
  const terminal = process.stdin.isTTY === true && process.stdout.isTTY === true;
  const input = createInterface({ input: process.stdin, output: terminal ? process.stdout : undefined, terminal });
  // The iterator keeps the lines that come while a turn runs, which `question` would lose.
  const lines = input[Symbol.asyncIterator]();
  let closed = false;
  let running: AbortController | undefined;
  input.on('close', () => {
    closed = true;
  });
  input.on('SIGINT', () => (running && !running.signal.aborted ? running.abort() : input.close()));

  return {
    colors: colors.createColors(hasColor('stdout')),
    write: (line) => print(`${line}\n`),
    close: () => input.close(),
    async read(prompt) {
      if (terminal && !closed) {
        input.setPrompt(prompt);
        input.prompt();
      } else if (process.stdin.isTTY) {
        print(prompt);
      }
      const { done, value } = await lines.next();
      // Piped input is echoed, so that the output reads as a transcript.
      if (!process.stdin.isTTY && !done) print(`${prompt}${printable(value)}\n`);
      if (process.stdin.isTTY && done) print('\n');
      return done ? undefined : value;
    },
    async wait(work) {
      running = new AbortController();
      if (terminal) print('…');
      try {
        return await work(running.signal);
      } finally {
        running = undefined;
        if (terminal) print('\r\u001B[K');
      }
    },
  };
}
