import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { inform, shown } from '../terminal.js';

export type Step = readonly [command: string, purpose: string];

/** A path as one word of a command. */
export function typed(path: string): string {
  const text = shown(path).replace(/^-/, './-');
  if (/^[\w./:@+-]+$/.test(text)) return text;
  return process.platform === 'win32' ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command of ours on a project, started the way that this process was, so that it works as typed. */
export function skillcOn(root: string, name: string): string {
  const script = process.argv[1] ?? 'skillc';
  // What npx fetched for one run is not installed under its name.
  const isInstalled = basename(script) === 'skillc' && !realpathSync(script).includes('_npx');
  const program = isInstalled ? (process.env.npm_execpath ? 'npx skillc' : 'skillc') : `node ${typed(script)}`;
  return shown(root) === '.' ? `${program} ${name}` : `${program} ${name} ${typed(root)}`;
}

/** Each purpose stands on its own line, since not every shell takes a comment after a command. */
export function suggest(steps: readonly Step[]): void {
  inform(steps.map(([command, purpose]) => `\n${purpose}:\n  ${command}\n`).join(''));
}
