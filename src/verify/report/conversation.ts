// A counterexample as a person reads it: who did what, and the source line of all that followed.
import type { Event } from '../../../templates/runtime/rules/events.js';
import type { JsonMap } from '../../../templates/runtime/rules/json.js';
import type { Input } from '../../../templates/runtime/session/perform.js';
import type { Project, Span } from '../../ir/index.js';
import type { Counterexample } from '../witness/replay.js';
import type { Style } from './style.js';

export function spell(values: JsonMap): string {
  return Object.entries(values)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
    .join(', ');
}

export function renderConversation(
  project: Project,
  { conversation, scenario, breach }: Counterexample,
  style: Style,
): string[] {
  const lines = scenario.memory ? [`   memory at the start: ${spell(scenario.memory)}`] : [];
  let number = 0;
  for (const { input, events } of conversation) {
    const shown = events.includes(breach) ? events.slice(0, events.indexOf(breach) + 1) : events;
    const followed = shown.flatMap((event) => {
      const [text, span] = describe(project, event) ?? [];
      if (text === undefined) return [];
      const marked = event === breach ? style.colors.red(`${text}  <- breaks the rule`) : text;
      return `     ${marked}${span ? `  ${style.place(span)}` : ''}`;
    });
    if (input !== 'start') lines.push(`${++number}. ${sentence(project, input)}`, ...followed);
    else if (followed.length > 0) lines.push('   the session starts', ...followed);
  }
  return lines;
}

function sentence({ skills }: Project, input: Exclude<Input, 'start'>): string {
  if (input === 'message') return 'the user speaks';
  const { command, by } = input;
  switch (command.type) {
    case 'activate': {
      const { skill, block, values } = command;
      const details = `${block ? ` in ${block}` : ''}${values ? ` with ${spell(values)}` : ''}`;
      const hidden = by === 'app' && skills.get(skill)?.hidden;
      return hidden ? `the hidden skill ${skill} is started${details}` : `the model activates ${skill}${details}`;
    }
    case 'set':
      return `${by === 'app' ? 'a button, perhaps of an earlier message,' : 'the model'} sets ${spell(command.values)}`;
    case 'call':
      return `the model calls ${command.tool}`;
    case 'enter':
      return `the model enters ${command.block}`;
    case 'confirm':
      return `the model passes on a ${command.yes ? 'yes' : 'no'}`;
    default:
      return `the model sends ${command.type}`;
  }
}

function describe({ skills, responseNames }: Project, event: Event): [string, (Span | undefined)?] | undefined {
  switch (event.type) {
    case 'step_entered':
      return [
        `step ${event.block}/${event.step}`,
        skills.get(event.skill)?.blocks.get(event.block)?.steps.get(event.step)?.span,
      ];
    case 'corrected':
      return [`goes back to ${event.step}`];
    case 'said':
      return event.text === null && responseNames.has(event.response)
        ? [`says nothing, since no variant of ${event.response} applies`]
        : [`says ${event.response}`];
    case 'tool_called':
      return [`runs ${event.tool}`, skills.get(event.skill)?.tools.get(event.tool)?.span];
    case 'memory_set':
      return event.by === 'model' || event.by === 'app'
        ? undefined
        : [`writes ${spell({ [event.entry]: event.value })}`];
    case 'tool_succeeded':
      return [`${event.tool} succeeds`];
    case 'tool_failed':
      return [`${event.tool} ${event.unknown ? 'throws' : 'fails'}`];
    case 'confirmation_asked':
      return [`asks to confirm ${event.tool}`];
    case 'skill_paused':
    case 'skill_resumed':
    case 'skill_completed':
    case 'skill_cancelled':
    case 'skill_failed':
      return [`${event.skill} ${event.type.slice('skill_'.length)}`];
    default:
      return undefined;
  }
}
