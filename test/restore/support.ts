import { create, type Project, reopen, type Session } from '../../templates/runtime/session/index.js';

/** `start`, `message`, a command by the model, or one by the app as `{ app }`. */
export type Input = string | object;

/** Each tool of the project, doing nothing. */
export function toolsOf(project: Project, given = {}) {
  const names = [...project.skills.values()].flatMap(({ tools = {} }) => Object.keys(tools));
  return { ...Object.fromEntries(names.map((name) => [name, () => ({})])), ...given };
}

export function give(session: Session, input: Input) {
  if (typeof input === 'string') return input === 'start' ? session.start() : session.message('Hello');
  return 'app' in input ? session.send(input.app as never, { by: 'app' }) : session.send(input as never);
}

/** All events. Throws at a refusal. */
export async function play(session: Session, inputs: readonly Input[]) {
  const events = [];
  for (const input of inputs) {
    const result = await give(session, input);
    if (!result.ok) throw new Error(`${JSON.stringify(input)}: ${result.message}`);
    events.push(...result.events);
  }
  return events;
}

export const stored = (session: Session) => JSON.parse(JSON.stringify(session.snapshot()));

export async function saved(project: Project, inputs: readonly Input[], tools = {}) {
  const session = create(project, {}, { id: 'c1', tools: toolsOf(project, tools) });
  await play(session, ['start', ...inputs]);
  return stored(session);
}

export function restored(project: Project, snapshot: unknown, { tools = {}, ...options } = {}): Session {
  return reopen(project, {}, snapshot, { ...options, tools: toolsOf(project, tools) });
}

export function failureOf(act: () => unknown) {
  try {
    act();
    return undefined;
  } catch (thrown) {
    return thrown;
  }
}

export function placeOf(session: Session): string {
  const { skill, block, step } = session.view();
  return [skill, block, step].filter(Boolean).join('/');
}

export const activate = (skill: string, values?: object) => ({ type: 'activate', skill, values });
export const set = (values: object) => ({ type: 'set', values });
