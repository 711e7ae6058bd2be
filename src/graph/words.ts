// A skill's parts in few words, for someone who has not read its source.
import type { Argument, Condition, Entry, Name, Skill, Template, Tool } from '../ir/index.js';
import type { Line, Mark } from './chart.js';

export const code = (text: string): Line => ({ text, code: true });

/** In letters. A reviewer needs all of a disclosure, but only the drift of what the model is told. */
const [SCRIPTED, GIST] = [1000, 140];

/** On one line, and cut after a word if it is long. */
export function prose(text: string, longest = GIST): Line {
  const letters = [
    ...text
      .trim()
      .slice(0, 8 * longest)
      .replace(/\s+/g, ' '),
  ];
  const cut = `${letters
    .slice(0, longest)
    .join('')
    .replace(/ \S{0,20}$/, '')} …`;
  return { text: letters.length > longest ? cut : letters.join('') };
}

export function nameOf(skill: Skill, { scope, name }: Entry): string {
  return scope === skill.id ? name : `${scope}.${name}`;
}

/** As the author wrote it, without `session.` and the skill's own scope. Strings are left as they are. */
export function conditionOf(skill: Skill, { text }: Condition): string {
  const part = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?<![\p{L}\p{N}_.])(?:session|memory)\.([^\s.]+)\./gu;
  return text.replace(part, (all, scope?: string) =>
    scope === undefined ? all : scope === skill.id ? '' : `${scope}.`,
  );
}

export function textOf(skill: Skill, template: Template): string {
  return template.map((part) => (typeof part === 'string' ? part : `{${nameOf(skill, part.entry)}}`)).join('');
}

/** The words of a response, and its name if it has other words too, or none. */
export function responseOf(skill: Skill, response: Name | undefined): Line[] {
  if (!response) return [];
  const [first, ...others] = skill.responses.get(response.name)?.variants ?? [];
  if (!first) return [code(response.name)];
  const words = { text: `“${prose(textOf(skill, first.text), SCRIPTED).text}”` };
  return others.length > 0 || first.condition ? [words, code(`one wording of ${response.name}`)] : [words];
}

export function argumentOf(skill: Skill, argument: Argument): string {
  switch (argument.kind) {
    case 'literal':
      return JSON.stringify(argument.value);
    case 'entry':
      return nameOf(skill, argument.entry);
    case 'list':
      return `[${argument.items.map((item) => argumentOf(skill, item)).join(', ')}]`;
    case 'map':
      return `{${argument.fields.map(({ key, value }) => fieldOf(key.name, argumentOf(skill, value))).join(', ')}}`;
  }
}

const fieldOf = (key: string, value: string): string => (key === value ? key : `${key}: ${value}`);

export function gateOf(skill: Skill, condition: Condition | undefined): Mark[] {
  return condition ? [{ kind: 'gate', lines: [code(conditionOf(skill, condition))] }] : [];
}

/** In the order that they are passed. */
export function marksOf(skill: Skill, tool: Tool | undefined): Mark[] {
  const confirm: Mark[] = tool?.confirmation
    ? [{ kind: 'confirm', lines: responseOf(skill, tool.confirmation.ask) }]
    : [];
  return [...gateOf(skill, tool?.requires), ...confirm];
}

/** What is said once the tool has run. */
export function aftermathOf(skill: Skill, tool: Tool | undefined): Line[] {
  const said = responseOf(skill, tool?.onSuccess);
  return said.map((line, index) => (index === 0 ? { ...line, text: `then says ${line.text}` } : line));
}
