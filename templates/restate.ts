// This project's conversations as a Restate virtual object, one for each key.
import {
  handlers,
  type ObjectContext,
  type ObjectSharedContext,
  object,
  type VirtualObjectDefinition,
} from '@restatedev/restate-sdk';
import { type Command, createSession, type Event, type Session } from './index.js';
import { supportNode20 } from './restate/node20.js';
import { fieldsOf, HISTORY, journalOf, reject, SNAPSHOT, sessionOf, turnInput } from './restate/session.js';
import type { AgentTurn, ConversationOptions, Handlers, Opening, Result } from './restate/types.js';

export type { AgentInput, AgentTurn, Audit, ConversationOptions, Handlers, TurnInput } from './restate/types.js';

/**
 * Restate runs one call of a conversation at a time, and journals each tool run and model call. After a crash it
 * replays the call up to the first of these that has no entry, and that one runs again: a tool with the same key.
 */
export function conversations<Name extends string, Turn extends AgentTurn = never>(
  options: ConversationOptions<Name, Turn>,
): VirtualObjectDefinition<Name, Handlers<Turn>> {
  const { name, agent, audit, ...restoring } = options;
  supportNode20();
  // A tool that is missing should stop the service, and not each conversation.
  createSession(restoring);

  const open = (context: ObjectContext, opening?: Opening): Promise<Session> =>
    sessionOf(context, { ...restoring, journal: journalOf(context) }, opening);

  // The state is written last, so that a call that is cancelled half way leaves none of its own.
  const save = async (context: ObjectContext, session: Session, events: readonly Event[]): Promise<void> => {
    if (audit && events.length > 0) {
      const record = { conversation: context.key, invocation: context.request().id, events };
      await context.run('audit', async () => void (await audit(record)));
    }
    context.set(SNAPSHOT, session.snapshot());
  };

  const play = async (
    context: ObjectContext,
    act: (session: Session) => Promise<Result>,
    opening?: Opening,
  ): Promise<Result> => {
    const session = await open(context, opening);
    const result = await act(session);
    if (result.ok) await save(context, session, result.events);
    return result;
  };

  const all: Handlers<Turn> = {
    start: async (context, input) => play(context, (session) => session.start(), fieldsOf(input)),

    async message(context, input) {
      const { text = '' } = fieldsOf(input);
      return play(context, (session) => session.message(text));
    },

    async send(context, input) {
      const { command, by = 'model' } = fieldsOf(input);
      return play(context, (session) => session.send(command as Command, { by }));
    },

    async turn(context, given) {
      if (!agent) return reject(501, 'This object has no `agent`. Use `start`, `message` and `send`.');
      const { memory, ...fields } = fieldsOf<Opening>(given);
      const input = turnInput(fields);
      const session = await open(context, { memory });
      const { history, ...turn } = await agent({
        ...input,
        session,
        history: (await context.get<never[]>(HISTORY)) ?? [],
        journal: (ask) => context.run('model', ask),
      });
      await save(context, session, turn.events);
      context.set(HISTORY, history);
      return turn;
    },

    async recover(context, input) {
      const { remedy } = fieldsOf(input);
      if (remedy !== 'restart' && remedy !== 'cancel') return reject(400, '`remedy` is "restart" or "cancel".');
      await save(context, await sessionOf(context, { ...restoring, onConflict: remedy }), []);
    },

    forget: async (context) => context.clearAll(),

    view: handlers.object.shared(async (context: ObjectSharedContext) => (await sessionOf(context, restoring)).view()),
  };
  return object({ name, handlers: all });
}
