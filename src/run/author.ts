// Without a model, what the author types is the user's message and, at a question, also the model's reading of it.
import { withButtons } from '../../templates/ai-sdk/buttons.js';
import { report, saidIn, userText } from '../../templates/ai-sdk/history.js';
import type { Event } from '../../templates/runtime/rules/events.js';
import type { Entry } from '../../templates/runtime/rules/memory.js';
import { schemaOf } from '../../templates/runtime/rules/schema.js';
import type { Command } from '../../templates/runtime/session/commands.js';
import type { Project, Result, View } from '../../templates/runtime/session/index.js';
import { findPlan } from '../../templates/runtime/session/project.js';
import { Mistake } from './console.js';
import type { Player, Stage } from './player.js';
import { note, say, traceOf, warn } from './show.js';
import { readValue, yesOrNo } from './values.js';

export function authorPlayer(stage: Stage): Player {
  const { console, session, toolkit } = stage;

  const show = (result: Result): Event[] => {
    if (!result.ok) warn(console, `refused (${result.code}): ${result.message}`);
    const events = result.ok ? result.events : [];
    for (const event of events) {
      const trace = traceOf(event, toolkit.isFaked);
      if (event.type === 'said') say(console, event);
      else if (trace) note(console, trace);
    }
    return events;
  };

  /** Keeps a history as the loop would, so that a model can take over a saved conversation. */
  const record = (events: readonly Event[], message?: string): void => {
    if (events.length === 0) return;
    const said = saidIn(events);
    const content = userText(message, [JSON.stringify(report(events, true))]);
    const reply = withButtons({ role: 'assistant', content: said.join('\n\n') || '…' }, session.view(), events);
    stage.history = [...stage.history, { role: 'user', content }, reply];
  };

  const player = {
    start: async () => record(show(await session.start())),
    asApp: async (command: Command) => record(show(await session.send(command, { by: 'app' }))),
    asModel: async (command: Command) => record(show(await session.send(command))),
    async message(text: string) {
      const answer = answerTo(stage, text);
      const events = show(await session.message(text));
      record([...events, ...(answer ? show(await session.send(answer)) : [])], text);
      if (!answer && events.length === 1) note(console, 'No model reads that. Pick its next move by number.');
    },
  };
  return {
    ...player,
    tap: ({ values, payload }) => (values ? player.asApp({ type: 'set', values }) : player.message(payload)),
  };
}

/** The entry that a `collect` step waits for. */
export function askedEntry(project: Project, { skill, block, step, waiting }: View): Entry | undefined {
  const asking = waiting === 'collect' ? findPlan(project, skill ?? '', block ?? '')?.step(step ?? '') : undefined;
  return asking?.kind === 'collect' ? project.skills.get(skill ?? '')?.entry(asking.entry) : undefined;
}

function answerTo({ project, session }: Stage, text: string): Command | undefined {
  const view = session.view();
  if (view.waiting === 'confirm') {
    const yes = yesOrNo(text);
    if (yes === undefined) throw new Mistake('Answer yes or no, or pick a move.');
    return { type: 'confirm', yes };
  }
  const entry = askedEntry(project, view);
  return entry && { type: 'set', values: { [entry.key]: readValue(text, schemaOf(entry)) } };
}
