// Rewording, for a response with `metadata.rephrase`. In any doubt the response is said as it is written.
import type { Event, Said } from '../runtime/rules/events.js';
import type { Project } from '../runtime/session/index.js';
import { confirmationOf } from './floor.js';
import { textOf } from './history.js';
import type { Ask } from './model.js';
import { sections, stablePrompt } from './prompt.js';

const TASK = `# Your task
Reword the response below so that it follows naturally on the user's message. Keep its meaning, its question and \
every fact and number. Add nothing, and do not answer the user yourself. Write only the reworded response.`;

/** Not one with a `pii` value, which the model may not see, nor a confirmation: the user must hear what will run. */
export function mayRephrase(project: Project, said: Said, before: Event | undefined): boolean {
  if (said.metadata?.rephrase !== true || !said.text || said.masked !== undefined) return false;
  return confirmationOf(project, before) !== said.response;
}

const numbersIn = (text: string): string => String([...new Set(text.match(/\d+(?:[.,:]\d+)*/g))].sort());

export async function rephrase(project: Project, ask: Ask, text: string, message: string): Promise<string | undefined> {
  const system = sections(stablePrompt(project), TASK, `# The response\n${text}`);
  const answer = await ask({ system, messages: [{ role: 'user', content: message }], tools: [] });
  const reworded = 'parts' in answer ? textOf(answer.parts) : '';
  return reworded && numbersIn(reworded) === numbersIn(text) ? reworded : undefined;
}
