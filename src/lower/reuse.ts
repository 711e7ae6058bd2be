import { same } from '../../templates/runtime/rules/json.js';
import type { Entry, Json, Skill } from '../ir/index.js';
import type { ProjectSyntax } from '../parse/index.js';
import { PROJECT, type Scopes } from './entries.js';
import type { Said } from './skill.js';

/** What one build lowered, so that the next gives the very same object for a skill that nothing touched. */
export class Reuse {
  private scopes: Scopes = new Map();
  private ids = '';
  private readonly skills = new Map<string, { inputs: readonly unknown[]; skill: Skill }>();

  /** The new scopes, with the last build's in place of each that is the same: entries compare by identity. */
  keep(scopes: Scopes): Scopes {
    const ids = [...scopes.keys()].join('/');
    if (ids !== this.ids) this.skills.clear();
    this.ids = ids;
    const kept = Array.from(scopes, ([scope, entries]) => {
      const old = this.scopes.get(scope);
      const before = [...(old?.values() ?? [])];
      const unchanged = old?.size === entries.size && [...entries.values()].every((it, at) => isSame(it, before[at]));
      return [scope, unchanged ? old : entries] as const;
    });
    this.scopes = new Map(kept);
    return this.scopes;
  }

  /** `lower` also tells whether all was well. Only then is it known what the skill depends on. */
  skill(id: string, syntax: ProjectSyntax, said: Said, lower: () => { skill: Skill; clean: boolean }): Skill {
    const inputsOf = ({ foreignEntries }: Skill): unknown[] => [
      syntax.skills.get(id)?.skill,
      syntax.agent.root ?? syntax.agent.preconditions.whole,
      ...Array.from(said.values(), ({ definition }) => definition),
      ...[id, PROJECT, ...foreignEntries.map(({ scope }) => scope)].map((scope) => this.scopes.get(scope)),
    ];
    const last = this.skills.get(id);
    if (last && inputsOf(last.skill).every((input, at) => input === last.inputs[at])) return last.skill;
    const { skill, clean } = lower();
    if (clean) this.skills.set(id, { inputs: inputsOf(skill), skill });
    return skill;
  }
}

function isSame(entry: Entry, other: Entry | undefined): boolean {
  if (entry.span.source !== other?.span.source || entry.span.start !== other.span.start) return false;
  const keys = Object.keys(entry) as (keyof Entry)[];
  return keys.every((key) => key === 'span' || same((entry[key] ?? null) as Json, (other[key] ?? null) as Json));
}
