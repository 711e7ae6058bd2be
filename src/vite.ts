import { join, resolve } from 'node:path';
import type { ErrorPayload, Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import { refusal, summary } from './cli/build-report.js';
import { compileFolder } from './cli/compile.js';
import { findProject } from './cli/folder.js';
import { writeOutput } from './cli/output/write.js';
import { type Build, watchAndBuild } from './cli/rebuild.js';
import { hasColor } from './cli/terminal.js';
import { ADAPTERS, type Adapter } from './emit/index.js';
import { hasErrors, renderPretty } from './index.js';

export interface PluginOptions {
  /** A project, a skill folder or a `skill.md`, from Vite's root. By default the root itself. */
  readonly path?: string;
  /** Where to write, from Vite's root. By default `<project>/generated`. */
  readonly out?: string;
  /** Also generate these adapters. */
  readonly with?: readonly Adapter[];
}

/** Runs `skillc build` before Vite reads the app, and again on each save for as long as Vite watches. */
export function skillc(options: PluginOptions = {}): Plugin {
  const unknown = options.with?.find((name) => !ADAPTERS.includes(name));
  if (unknown) throw new Error(`skillc has no adapter \`${unknown}\`. Choose from ${ADAPTERS.join(' and ')}.`);
  const adapters = { with: options.with ?? [] };
  /** By environment, since a server that restarts is opened before the old one is closed. */
  const watchers = new Map<unknown, { close(): Promise<void> }>();
  let config: ResolvedConfig;

  function locate() {
    const folder = findProject(resolve(config.root, options.path ?? '.'));
    const out = options.out === undefined ? join(folder.root, 'generated') : resolve(config.root, options.out);
    return { folder, out };
  }

  async function buildOnce(): Promise<void> {
    const { folder, out } = locate();
    const { files, diagnostics } = await compileFolder(folder, out, adapters);
    if (hasErrors(diagnostics)) {
      // The frames say where; a stack would only point into the compiler.
      throw Object.assign(new Error(`${refusal(diagnostics)}\n\n${renderPretty(diagnostics)}`), { stack: '' });
    }
    log(config, out, { diagnostics, changes: writeOutput(out, files) });
  }

  async function watch(owner: unknown, show?: (build: Build) => void): Promise<void> {
    const { folder, out } = locate();
    const report = (build: Build): void => {
      log(config, out, build);
      show?.(build);
    };
    watchers.set(owner, await watchAndBuild(folder, out, adapters, report));
  }

  async function stop(owner: unknown): Promise<void> {
    await watchers.get(owner)?.close();
    watchers.delete(owner);
  }

  return {
    name: 'skillc',
    configResolved(resolved) {
      config = resolved;
    },
    // Without a watcher, as under `vitest run`, an error must not leave the last output to be tested.
    configureServer: (server) =>
      config.server.watch === null ? buildOnce() : watch(server.environments.client, overlayOf(server)),
    async buildStart() {
      if (config.command !== 'build') return;
      if (!this.meta.watchMode) await buildOnce();
      else if (!watchers.has('build')) await watch('build');
    },
    closeBundle() {
      return stop(this.environment);
    },
    closeWatcher: () => stop('build'),
  };
}

export default skillc;

function log({ logger }: ResolvedConfig, out: string, { diagnostics, changes, failure }: Build): void {
  const frames = renderPretty(diagnostics, { color: hasColor('stderr') });
  if (!changes) logger.error(`${frames}\n[skillc] ${failure ?? refusal(diagnostics)}`);
  else if (frames) logger.warn(frames);
  if (changes) logger.info(`[skillc] ${summary(out, changes)}`);
}

/** Shows a failed build in each open page and in those opened later, until a build succeeds. */
function overlayOf({ ws }: ViteDevServer): (build: Build) => void {
  let shown: ErrorPayload | undefined;
  ws.on('connection', (socket) => shown && socket.send(JSON.stringify(shown)));
  return (build) => {
    const before = shown;
    shown = build.changes ? undefined : { type: 'error', err: errorOf(build) };
    // Vite would keep an error for the first page to come, even once it is fixed. Any update clears the overlay.
    if (ws.clients.size > 0 && (shown ?? before)) ws.send(shown ?? { type: 'update', updates: [] });
  };
}

function errorOf({ diagnostics, failure }: Build): ErrorPayload['err'] {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const error = { plugin: 'skillc', message: failure ?? refusal(errors), stack: '' };
  if (!errors[0]) return error;
  const { file, line, column } = errors[0];
  return { ...error, frame: renderPretty(errors), loc: { file: resolve(file), line, column } };
}
