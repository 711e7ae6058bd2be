import { mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Failure, isSystemError, reasonOf } from '../failure.js';
import { shown } from '../terminal.js';
import { draftOf, isDraft } from './ownership.js';
import { type Files, type Plan, planOutput } from './plan.js';

/** Paths are relative to the output folder. */
export interface Changes {
  readonly written: readonly string[];
  readonly removed: readonly string[];
  readonly unchanged: number;
}

/**
 * Makes the folder `out`, an absolute path, hold `files`, or throws a `Failure`.
 * Pass what the last call wrote as `previous`, and files that are the same in both are not looked at.
 */
export function writeOutput(out: string, files: Files, previous?: Files): Changes {
  try {
    let plan = planOutput(out, files, previous);
    refuseObstacles(out, plan);
    const early = inTheWay(plan.stale, files);
    if (early.length > 0) {
      remove(out, early);
      plan = planOutput(out, files, previous);
    }
    stage(out, plan);
    for (const { path } of plan.changed) renameSync(`${out}/${draftOf(path)}`, `${out}/${path}`);
    remove(out, plan.stale);
    const written = [...plan.added, ...plan.changed].map(({ path }) => path);
    return { written, removed: [...early, ...plan.stale], unchanged: files.length - written.length };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new Failure(
      `Cannot write to ${shown(error.path ?? out)}: ${reasonOf(error)}. Build again once that is fixed.`,
    );
  }
}

function refuseObstacles(out: string, { obstacles }: Plan): void {
  if (obstacles.length === 0) return;
  const lines = obstacles.map(({ path, reason }) => `  ${shown(join(out, path))} is ${reason}\n`);
  throw new Failure(
    `Nothing was written, since the output would replace what is not its own:\n${lines.join('')}Move that away, or choose another output folder.`,
  );
}

/** Stale files that may have a new file's name: old drafts and, where the disk ignores case, those renamed in case. */
function inTheWay(stale: readonly string[], files: Files): string[] {
  if (stale.length === 0) return [];
  const fold = (path: string): string => path.normalize().toLowerCase();
  const wanted = new Set(files.map(({ path }) => fold(path)));
  return stale.filter((path) => isDraft(path) || wanted.has(fold(path)));
}

/** Writes all new text without replacing any, so that a full disk leaves the last good output as it was. */
function stage(out: string, { folders, added, changed }: Plan): void {
  const created: string[] = [];
  try {
    for (const folder of folders) mkdirSync(`${out}/${folder}`, { recursive: true });
    for (const { path, text } of [...added, ...changed.map(({ path, text }) => ({ path: draftOf(path), text }))]) {
      created.push(path);
      // `wx` fails on a file or a link that has appeared since the plan was made.
      writeFileSync(`${out}/${path}`, text, { encoding: 'utf8', flag: 'wx' });
    }
  } catch (error) {
    if (isSystemError(error) && error.syscall === 'open') created.pop();
    remove(out, created);
    throw error;
  }
}

/** Removes files, and the folders that this empties. */
function remove(out: string, paths: readonly string[]): void {
  for (const path of paths) {
    rmSync(`${out}/${path}`, { force: true });
    for (let folder = posix.dirname(path); folder !== '.' && prune(`${out}/${folder}`); )
      folder = posix.dirname(folder);
  }
}

function prune(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}
