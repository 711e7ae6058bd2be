import type { Name, Passage, Tool } from '../ir/index.js';
import type { PassageSyntax } from '../parse/syntax.js';
import { nameIn } from '../parse/text.js';
import { lowerCondition } from './condition.js';
import type { Scope } from './scope.js';

/** What the text and the steps of one skill can name. */
export interface SkillScope {
  readonly scope: Scope;
  readonly tools: ReadonlyMap<string, Tool>;
  readonly blocks: ReadonlySet<string>;
  /** False if a fence could not be read, so that an unknown block may be that one. */
  readonly allBlocks: boolean;
  readonly skills: ReadonlyMap<string, unknown>;
}

/** A word that is no part of a reference or a path. Outside ASCII, all but punctuation counts as a letter. */
const BARE_WORD =
  /(?<![\w@\u00C0-\u1FFF\u3040-\uFDFF-]|\w\.)[\w\u00C0-\u1FFF\u3040-\uFDFF]+(?:-[\w\u00C0-\u1FFF\u3040-\uFDFF]+)*/g;

export function lowerPassage(syntax: PassageSyntax, { scope, tools, blocks, allBlocks, skills }: SkillScope): Passage {
  for (const { name, span } of syntax.blocks) {
    if (allBlocks && !blocks.has(name))
      scope.report('unknown-block', span, { name, known: () => blocks, isSkill: skills.has(name) });
  }
  for (const { name, span } of syntax.skills) {
    if (!skills.has(name)) scope.report('unknown-skill', span, { name, known: () => skills.keys() });
  }
  const bareTools: Name[] = [];
  for (const text of tools.size > 0 ? syntax.words : []) {
    for (const { 0: word, index } of text.value.matchAll(BARE_WORD)) {
      if (tools.has(word)) bareTools.push(nameIn(text, index, word));
    }
  }
  return {
    text: scope.template(syntax.text),
    when: lowerCondition(syntax.when, scope),
    blocks: syntax.blocks,
    skills: syntax.skills,
    tools: syntax.tools.filter(({ name }) => tools.has(name)),
    bareTools,
    span: syntax.span,
  };
}
