import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { starter } from '../../init/starter.generated.js';
import { Failure, UsageError } from '../failure.js';
import { findProject } from '../folder.js';
import { readProject } from '../read.js';
import { print, shown } from '../terminal.js';
import { createFiles, isTaken } from './create.js';
import { skillcOn, suggest, typed } from './steps.js';

/** An app that has its own keeps them. */
const SETTINGS = ['package.json', 'tsconfig.json'];

export function startProject(dir: string): void {
  const root = resolve(dir);
  if (existsSync(root)) refuseProject(root);
  const kept = SETTINGS.filter((name) => isTaken(join(root, name)));
  const wanted = Object.entries(starter).filter(([path]) => !kept.includes(path));
  const files = new Map(wanted.map(([path, text]) => [join(root, path), text]));
  createFiles(files);
  for (const file of files.keys()) print(`${shown(file)}\n`);

  const enter = shown(root) === '.' ? [] : [`cd ${typed(root)}`];
  const demo = kept.includes('package.json') ? ['npm install xstate', 'npx tsx demo.ts'] : ['npm install', 'npm start'];
  suggest([
    [skillcOn(root, 'test'), 'Play its scenarios'],
    [skillcOn(root, 'verify'), 'Prove its guarantee'],
    [skillcOn(root, 'dev'), 'Talk to it in a web page, with no model or key'],
    [[skillcOn(root, 'build'), ...enter, ...demo].join('\n  '), 'Compile it, and run the demo'],
  ]);
}

/** The starter's `memory.yml` and `responses.yml` would change how the skills beside it are read. */
function refuseProject(root: string): void {
  if (!statSync(root).isDirectory()) throw new UsageError(`${shown(root)} is not a folder.`);
  const { sources, problems } = readProject(findProject(root));
  if (sources.length + problems.length === 0) return;
  const found = sources[0]?.path ?? problems[0]?.span.source.path;
  throw new Failure(
    `Nothing was written, since ${shown(root)} has files of a project, such as ${found}.\nName a new folder, or pass --tools for the tool files that it lacks.`,
  );
}
