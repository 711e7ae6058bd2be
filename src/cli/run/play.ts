import { create, type Project, reopen, type Session, SnapshotError } from '../../../templates/runtime/session/index.js';
import { load } from '../../load/index.js';
import { authorPlayer } from '../../run/author.js';
import { converse } from '../../run/index.js';
import type { Endpoint } from '../../run/model.js';
import type { Stage } from '../../run/player.js';
import { openToolkit, type Toolkit } from '../../run/toolkit.js';
import { Failure } from '../failure.js';
import { openProject } from '../open.js';
import { openConsole } from './console.js';
import { readSaved, type Saved, writeSaved } from './saved.js';
import { importTools } from './tool-files.js';

interface Options {
  readonly endpoint: Endpoint | undefined;
  readonly file: string | undefined;
  readonly fake: boolean;
}

export async function play(path: string | undefined, { endpoint, file, fake }: Options): Promise<number> {
  const opened = await openProject(path);
  const saved = file === undefined ? undefined : readSaved(file);
  const project = await load(opened.project);
  const toolkit = openToolkit(project, fake ? {} : await importTools(opened));
  const session = openSession(project, toolkit, saved, file);
  const withModel = endpoint && (await import('../../run/model.js')).modelPlayer;

  const console = openConsole();
  const stage: Stage = { console, project, session, toolkit, history: saved?.history ?? [] };
  const player = endpoint && withModel ? withModel(stage, endpoint) : authorPlayer(stage);
  const save = (): void => {
    if (file !== undefined) writeSaved(file, { snapshot: session.snapshot(), history: stage.history });
  };
  try {
    // Before anything runs, so that a file which cannot be written costs no conversation.
    save();
    const lines = [
      endpoint ? `Model: ${endpoint.name} at ${endpoint.url}` : 'No model: you answer as the user, and pick its moves.',
      ...toolkit.describe(),
      ...(file === undefined ? [] : [`Saving to ${file}, which holds personal data unmasked.`]),
      '/help lists what you can type. Ctrl-D ends.\n',
    ];
    console.write(lines.join('\n'));
    await converse(stage, player, session.snapshot().phase !== 'new', save);
  } finally {
    console.close();
    // A tool file may hold a connection open.
    setTimeout(() => process.exit(), 100).unref();
  }
  return player.failed && !process.stdin.isTTY ? 1 : 0;
}

function openSession(
  project: Project,
  { tools }: Toolkit,
  saved: Saved | undefined,
  file: string | undefined,
): Session {
  try {
    return saved ? reopen(project, {}, saved.snapshot, { tools }) : create(project, {}, { tools });
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error;
    throw new Failure(`Cannot resume ${file}: ${error.message}\nName another file to start again.`);
  }
}
