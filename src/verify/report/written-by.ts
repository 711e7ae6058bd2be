// For the gate report: who can give a value to each entry that a gate reads.
import { isSharedConsent } from '../../../templates/runtime/rules/memory.js';
import { askOnlyEntries, awaitedBy, type Entry, type Project, type Skill, stepsOf } from '../../ir/index.js';
import { addTo } from '../../ir/lists.js';
import { Writers } from '../writers.js';
import type { Style } from './style.js';

type How = 'model' | 'awaited' | 'answer' | 'step' | { readonly tool: string };

export function writersByEntry(project: Project, { colors }: Style): (skill: Skill, entry: Entry) => string[] {
  const writers = new Writers(project);
  const skills = [...project.skills.values()];
  const consents = new Set(skills.flatMap((skill) => [...askOnlyEntries(skill)].filter(isSharedConsent)));
  const known = new Map<Entry, { skill: Skill; how: How }[]>();
  for (const skill of skills.filter(({ disabled }) => !disabled)) {
    const { model, tools, literals } = writers.of(skill);
    const note = (entry: Entry, how: How): void => addTo(known, entry, { skill, how });
    const isAskOnly = (entry: Entry): boolean => askOnlyEntries(skill).has(entry) || consents.has(entry);
    for (const entry of model) if (!isAskOnly(entry)) note(entry, 'model');
    // Only a `collect` makes the model wait for the user to speak.
    for (const step of stepsOf(skill)) {
      const awaited = awaitedBy(step).filter((entry) => model.has(entry) && isAskOnly(entry));
      for (const entry of awaited) note(entry, step.kind === 'collect' ? 'answer' : 'awaited');
    }
    for (const { entry, value } of literals) if (value !== null) note(entry, 'step');
    for (const [tool, entries] of tools) for (const entry of entries) note(entry, { tool });
  }
  const tapped = new Set(writers.buttons.map(({ entry }) => entry));

  return (skill, entry) => {
    const all = known.get(entry) ?? [];
    const by = (how: How, words: string): string[] => {
      const ids = [...new Set(all.filter((each) => each.how === how).map((each) => each.skill.id))];
      return ids.length === 0 ? [] : [ids.includes(skill.id) ? words : `${words} (in ${few(ids)})`];
    };
    const tools = [...new Set(all.flatMap(({ how }) => (typeof how === 'string' ? [] : how.tool)))];
    return [
      ...by('model', colors.yellow('the model alone')),
      ...by('awaited', colors.yellow('the model alone, at a step that waits for it')),
      ...by('answer', "the user's answer"),
      ...(tools.length > 0 ? [`a tool (${few(tools)})`] : []),
      ...by('step', 'a set_memory step'),
      tapped.has(entry) ? 'the app, also by a button' : 'the app',
    ];
  };
}

function few(names: readonly string[]): string {
  return names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
}
