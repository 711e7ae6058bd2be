// The file of `--session`.
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import type { History } from '../../../templates/ai-sdk/types.js';
import { isMap } from '../../../templates/runtime/rules/json.js';
import { Failure, reasonOf } from '../failure.js';

export interface Saved {
  readonly snapshot: unknown;
  readonly history: History;
}

/** Absent if there is nothing to resume. A file that holds anything else is an error, so that it is not overwritten. */
export function readSaved(file: string): Saved | undefined {
  let saved: unknown;
  try {
    const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
    if (text.trim() === '') return undefined;
    saved = JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw new Failure(`Cannot read ${file}: ${reasonOf(error)}.`);
  }
  if (isMap(saved) && saved.snapshot && Array.isArray(saved.history) && saved.history.every(isMessage)) {
    return { snapshot: saved.snapshot, history: saved.history };
  }
  throw new Failure(`${file} is not a conversation that \`skillc run\` saved. It was left as it is.`);
}

function isMessage(given: unknown): boolean {
  return isMap(given) && (typeof given.content === 'string' || Array.isArray(given.content));
}

/** Whole or not at all, and for its owner's eyes only: it holds `pii` values. */
export function writeSaved(file: string, saved: Saved): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${crypto.randomUUID()}.tmp`;
  try {
    writeFileSync(draft, `${JSON.stringify(saved, null, 2)}\n`, { flag: 'wx', mode: 0o600, flush: true });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new Failure(`Cannot save to ${file}: ${reasonOf(error)}.`);
  }
}
