import { keyOf, type Passage, type Skill, type Template, toolsAdmittedBy } from '../ir/index.js';
import type { FileBuilder } from './code/file.js';
import { type Code, fields, type Item, list, record, strings } from './code/layout.js';
import { quote } from './code/text.js';
import { conditionField } from './condition.js';

/** A line, or as much of a long one as reads well. */
const PIECE = /[^\n]{0,96}(?:\n+|$)|[^\n]{1,96} |[^\n ]+ ?/g;

export function template(parts: Template): Code {
  const pieces = parts.flatMap((part): Code[] =>
    typeof part === 'string'
      ? (part.match(PIECE) ?? []).filter(Boolean).map(quote)
      : [record({ entry: quote(keyOf(part.entry)) })],
  );
  const [first = "''"] = pieces;
  return pieces.length <= 1 && typeof first === 'string' ? first : list(pieces);
}

export function passage(file: FileBuilder, skill: Skill, text: Passage): Item[] {
  return [
    ...conditionField(file, 'when', text.when),
    ...fields({
      text: template(text.text),
      tools: strings(toolsAdmittedBy(text, skill)),
      blocks: strings(text.blocks.map(({ name }) => name)),
      skills: strings(text.skills.map(({ name }) => name)),
    }),
  ];
}
