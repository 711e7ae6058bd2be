// The calls of one answer were all written for the view that the model saw, and in the belief that each would succeed.
// An earlier one can make a later one mean something else: a second `advance` would end a step that it has never read,
// and a yes after a refused correction would confirm the old value. The session cannot know this.
import type { Event } from '../runtime/rules/events.js';
import { isMap } from '../runtime/rules/json.js';
import type { Command } from '../runtime/session/commands.js';
import type { Project, View } from '../runtime/session/index.js';
import type { Sent } from './batch.js';
import { earlyAnswers } from './commands.js';

const isMove = ({ type }: Event): boolean => /^(step|skill|block)_/.test(type);

export function wentWrong(sent: Sent): boolean {
  return !sent.ok || sent.events.some(({ type }) => type.endsWith('_failed'));
}

export function asksToConfirm(sent: Sent): boolean {
  return sent.ok && sent.events.some(({ type }) => type === 'confirmation_asked');
}

const bare = (key: string): string => key.slice(key.lastIndexOf('.') + 1);
const writableIn = ({ writable }: View): string[] => writable.map(({ name }) => bare(name));
const keysOf = (values: unknown): string[] => Object.keys(isMap(values) ? values : {}).map(bare);

export function isOffered(view: View, command: Command): boolean {
  if (command.type === 'call') return view.tools.some(({ name }) => name === command.tool);
  if (command.type === 'set') return keysOf(command.values).every((key) => writableIn(view).includes(key));
  return command.type === 'activate' || view.commands.includes(command.type);
}

export function isStale(project: Project, command: Command, earlier: readonly Sent[], seen: View, now: View): boolean {
  // What is not on offer need not be held back: the session refuses it, and gives the better reason.
  if (!isOffered(now, command)) return false;
  // It would take back the question that the user has just been shown.
  if (earlier.some(asksToConfirm)) return true;
  // Tools that are called side by side do not depend on each other.
  if (earlier.some((sent) => wentWrong(sent) && (sent.command.type !== 'call' || command.type !== 'call'))) return true;
  if (!earlier.some((sent) => sent.ok && sent.events.some(isMove))) return false;

  switch (command.type) {
    case 'activate':
      return false;
    case 'cancel':
      return !command.skill;
    case 'call':
      return now.skill !== seen.skill;
    case 'set': {
      // Early answers still count. One that only the move has made writable is to a question that nobody has heard.
      const started = earlier.some(({ command }) => command.type === 'activate' && command.skill === now.skill);
      const skill = started ? project.skills.get(now.skill ?? '') : undefined;
      const known = skill ? keysOf(earlyAnswers(skill)?.properties) : now.skill === seen.skill ? writableIn(seen) : [];
      return !keysOf(command.values).every((key) => known.includes(key));
    }
    default:
      return true;
  }
}
