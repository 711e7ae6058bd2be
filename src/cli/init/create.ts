import { lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Failure, isSystemError, reasonOf } from '../failure.js';
import { shown } from '../terminal.js';

/** A broken link takes up its name too. */
export function isTaken(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** Writes all of the texts, by absolute path, or none. Replaces no file. */
export function createFiles(files: ReadonlyMap<string, string>): void {
  const taken = [...files.keys()].filter(isTaken).map((file) => `  ${shown(file)}\n`);
  if (taken.length > 0)
    throw new Failure(`Nothing was written, since these exist:\n${taken.join('')}Choose another folder.`);
  const created: string[] = [];
  for (const [file, text] of files) {
    try {
      mkdirSync(dirname(file), { recursive: true });
      created.push(file);
      writeFileSync(file, text, { flag: 'wx' });
    } catch (error) {
      if (isSystemError(error) && error.syscall === 'open') created.pop();
      for (const each of created) rmSync(each, { force: true });
      throw new Failure(`Cannot write ${shown(file)}: ${reasonOf(error)}. Nothing was written.`);
    }
  }
}
