import { basename } from 'node:path';
import { createWorkbench, type Handlers } from '../dev/index.js';
import { type DevServer, serve } from './dev-server.js';
import { Failure, reasonOf } from './failure.js';
import type { ProjectFolder } from './folder.js';
import { analyzeFolder, frames, tally } from './open.js';
import { saveScenario } from './save-scenario.js';
import { inform, print } from './terminal.js';
import { watchProject } from './watcher.js';

/** The same each time, so that a page left open finds the server again. */
const USUAL_PORT = 4747;

/** Resolves once the page is served. The server and the watcher then keep the process alive. */
export async function develop(folder: ProjectFolder, port: number | undefined): Promise<void> {
  const workbench = createWorkbench(basename(folder.root), (name, text) => saveScenario(folder.root, name, text));
  const cache = new Map<string, unknown>();
  let server: DevServer | undefined;

  async function read(): Promise<void> {
    const analysis = await analyzeFolder(folder, { cache, fileSystem });
    await workbench.update(analysis);
    const errors = analysis.diagnostics.filter(({ severity }) => severity === 'error');
    inform(`${await frames(errors, 'stderr')}Read the project: ${tally(analysis.diagnostics)}.\n`);
    server?.announce();
  }

  let first: Promise<void> | undefined;
  const { fileSystem } = await watchProject(folder, () => first?.then(read));
  first = read();
  await first;
  server = await listen(workbench.handlers, port);
  print(`${server.url}\n`);
  inform('Open that address. Every tool is faked. Stop with Ctrl+C.\n');
}

async function listen(handlers: Handlers, port: number | undefined): Promise<DevServer> {
  try {
    return await serve(handlers, port ?? USUAL_PORT);
  } catch (error) {
    if (port === undefined) return serve(handlers, 0);
    throw new Failure(`Cannot listen on port ${port}: ${reasonOf(error)}. Choose another with --port.`);
  }
}
