import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findProject } from './folder.js';

/**
 * How much bytecode a function runs before V8 optimises it: the longer the job, the sooner that pays. And how fast the
 * young generation grows: a long job would fill each size on the way up.
 */
const FLAGS = {
  usual: '--interrupt-budget=67584 --semi-space-growth-factor=2',
  short: '--interrupt-budget=1000000',
  long: '--interrupt-budget=150000 --semi-space-growth-factor=16',
};
const LONG_SKILLS = 60;

/** With fewer skills, little is optimised anyway, and loading `node:v8` costs more than it saves. */
const MIN_SKILLS = 5;

/**
 * For a command that compiles a project once and ends. Node 20 spends up to half of its CPU time on optimising code
 * that is about to finish, so it is told to wait longer. Later versions have a cheaper tier for that, and not this flag.
 */
export function paceOptimizer(path: string | undefined): void {
  const skills = process.versions.v8.startsWith('11.3.') ? countSkills(path) : 0;
  if (skills < MIN_SKILLS) return;
  const v8 = process.getBuiltinModule?.('node:v8');
  v8?.setFlagsFromString(skills < LONG_SKILLS ? FLAGS.short : FLAGS.long);
  // The next run starts with the usual flags, and V8 would refuse bytecode that was saved under others.
  process.prependOnceListener('exit', () => v8?.setFlagsFromString(FLAGS.usual));
}

function countSkills(path: string | undefined): number {
  try {
    return readdirSync(join(findProject(path).root, 'skills')).length;
  } catch {
    // A lone skill, or a fault that the command reports.
    return 0;
  }
}
