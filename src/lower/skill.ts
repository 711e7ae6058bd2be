import { type Report, wholeFile } from '../diagnostics/index.js';
import type { Lifecycle, Name, Precondition, Response, Skill } from '../ir/index.js';
import type { ProjectSyntax } from '../parse/index.js';
import type { ResponseSyntax, SkillSyntax } from '../parse/syntax.js';
import { lowerBlock } from './block.js';
import { lowerCondition } from './condition.js';
import { lowerPassage } from './passage.js';
import { lowerResponse } from './responses.js';
import { type Names, Scope } from './scope.js';
import { lowerTools } from './tools.js';

/** The responses that a skill names, each with its definition if there is one. */
export type Said = ReadonlyMap<string, { readonly use: Name; readonly definition: ResponseSyntax | undefined }>;

export function lowerSkill(
  id: string,
  syntax: SkillSyntax,
  said: Said,
  project: ProjectSyntax,
  names: Names,
  report: Report,
): Skill {
  const { front, source } = syntax;
  const scope = new Scope(names, id, report);
  const tools = lowerTools(syntax, scope);
  const blockIds = new Set(syntax.blocks.map((block) => block.id.name));
  const skill = { scope, tools, blocks: blockIds, allBlocks: syntax.whole, skills: project.skills };
  const prose = syntax.prose.map((passage) => lowerPassage(passage, skill));
  const lifecycle = LIFECYCLE.exec(id)?.[2] as Lifecycle | undefined;
  const overridden = lifecycle && id.startsWith('default_') && project.skills.has(`builtin_${lifecycle}`);
  if (overridden) report('overridden-lifecycle', wholeFile(source.path), { id, winner: `builtin_${lifecycle}` });
  const responses = new Map<string, Response>();
  for (const [name, { use, definition }] of said) {
    responses.set(name, definition ? lowerResponse(definition, scope) : { name, variants: [], span: use.span });
  }
  return {
    id,
    name: front.name ?? id,
    description: front.description,
    lifecycle: overridden ? undefined : lifecycle,
    hidden: front.hidden || lifecycle !== undefined,
    disabled: front.disabled,
    requires: lowerCondition(front.requires, scope),
    precondition: front.precondition && lowerPrecondition(front.precondition, project, scope),
    completeWhen: lowerCondition(front.completeWhen, scope),
    criteria: front.criteria,
    triggers: front.triggers.map(({ response, when }) => ({
      response,
      when: lowerCondition(when, scope),
      span: response.span,
    })),
    prose,
    start: prose.length > 0 ? undefined : blockIds.has('main') ? 'main' : syntax.blocks[0]?.id.name,
    blocks: new Map(syntax.blocks.map((block) => [block.id.name, lowerBlock(block, skill)])),
    entries: names.scopes.get(id) ?? new Map(),
    tools,
    responses,
    // Last, since lowering all the rest fills it.
    foreignEntries: [...scope.foreign],
    source,
  };
}

const LIFECYCLE = /^(builtin|default)_(session_start|continue_interrupted|completed)$/;

function lowerPrecondition({ name, span }: Name, { agent }: ProjectSyntax, scope: Scope): Precondition | undefined {
  const { items, whole } = agent.preconditions;
  if (!items.has(name) && whole) scope.report('unknown-precondition', span, { name, known: () => items.keys() });
  const { satisfiedWhen, resolveWith } = items.get(name) ?? {};
  return satisfiedWhen && resolveWith && { name, satisfiedWhen: lowerCondition(satisfiedWhen, scope), resolveWith };
}
