import type { Report } from '../diagnostics/index.js';
import type { Name, Response, Variant } from '../ir/index.js';
import { memoized } from '../ir/memo.js';
import type { ProjectSyntax } from '../parse/index.js';
import type { ResponseSyntax, SkillSyntax, VariantSyntax } from '../parse/syntax.js';
import { lowerCondition } from './condition.js';
import type { Scope } from './scope.js';
import { valueSpelt } from './values.js';

/** Every place where a skill names a response. */
export const responsesNamedIn = memoized(({ front, blocks }: SkillSyntax): readonly Name[] => {
  const names: (Name | undefined)[] = front.triggers.map(({ response }) => response);
  for (const { confirmation, onSuccess, onFailure } of front.constraints) {
    names.push(confirmation?.ask, confirmation?.denied, onSuccess, onFailure);
  }
  for (const { steps } of blocks) {
    for (const { does } of steps) {
      if (does.kind === 'say') names.push(does.response);
      else if (does.kind === 'collect') names.push(does.utterance);
    }
  }
  return names.filter((name) => name !== undefined);
});

/** The one namespace of all `responses.yml` files. */
export class ResponseTable {
  readonly all: { readonly skill: string | undefined; readonly response: ResponseSyntax }[] = [];
  private readonly declared: boolean;
  private readonly whole: boolean;
  /** Of the skills' definitions of each name, the first, and the first that differs from it. */
  private readonly ofSkills = new Map<string, ResponseSyntax[]>();

  constructor(private readonly syntax: ProjectSyntax) {
    const files = [[undefined, syntax] as const, ...syntax.skills].filter(([, { responses }]) => responses);
    this.declared = files.length > 0;
    this.whole = files.every(([, { responses }]) => responses?.whole);
    for (const [skill, { responses }] of files) {
      for (const [name, response] of responses?.items ?? []) {
        this.all.push({ skill, response });
        if (skill === undefined) continue;
        const [first, second] = this.ofSkills.get(name) ?? [];
        if (!first) this.ofSkills.set(name, [response]);
        else if (!second && contentOf(first) !== contentOf(response)) this.ofSkills.set(name, [first, response]);
      }
    }
  }

  find(skill: string, { name, span }: Name, report: Report): ResponseSyntax | undefined {
    const near = this.syntax.skills.get(skill)?.responses?.items.get(name) ?? this.syntax.responses?.items.get(name);
    if (near || !this.declared || !this.whole) return near;
    const [first, second] = this.ofSkills.get(name) ?? [];
    if (first && second) report('ambiguous-response', span, { name, definitions: [first.name.span, second.name.span] });
    if (!first)
      report('unknown-response', span, { name, known: () => new Set(this.all.map((it) => it.response.name.name)) });
    return second ? undefined : first;
  }
}

function contentOf({ variants }: ResponseSyntax): string {
  return JSON.stringify(variants, (key, value: unknown) => (key === 'span' ? undefined : value));
}

export function lowerResponse({ name, variants }: ResponseSyntax, scope: Scope): Response {
  return { name: name.name, variants: variants.map((variant) => lowerVariant(variant, scope)), span: name.span };
}

function lowerVariant({ text, condition, buttons, metadata, span }: VariantSyntax, scope: Scope): Variant {
  return {
    text: scope.template(text),
    condition: lowerCondition(condition, scope),
    buttons: buttons.map(({ title, payload, write }) => {
      if (!write) return { title: scope.template(title), payload, write };
      const { entry } = scope.use(write.entry);
      const value = valueSpelt(entry, write.spelling, write.span, scope.report);
      return { title: scope.template(title), payload, write: { entry, value, span: write.entry.span } };
    }),
    metadata,
    span,
  };
}
