import type { AnyStateMachine } from 'xstate';
import { type Plan, planOf } from '../machine/plan.js';
import { own } from '../rules/json.js';
import type { Entry, Scope, Write } from '../rules/memory.js';
import { isSharedConsent } from '../rules/memory.js';
import { VALIDATOR } from '../rules/set.js';
import type { Shared, Skill } from '../rules/skill.js';

export type Lifecycle = 'session_start' | 'continue_interrupted' | 'completed';

export interface ProjectDefinition {
  readonly persona?: string;
  readonly rules?: readonly string[];
  /** The ids of the skills that have these roles. */
  readonly lifecycle?: { readonly [role in Lifecycle]?: string };
  readonly skills: readonly Skill[];
  readonly machines: { readonly [skill: string]: { readonly [block: string]: AnyStateMachine } };
}

export interface Project extends Omit<ProjectDefinition, 'skills'> {
  readonly shared: Shared;
  readonly skills: ReadonlyMap<string, Skill>;
  readonly scopes: ReadonlyMap<string, Scope>;
  readonly hasPii: boolean;
  /** For a project entry that has a validator, the first skill with that tool. */
  readonly validators: ReadonlyMap<string, string>;
  /** The project's boolean and inferred entries that are ask-only in some skill. */
  readonly consents: ReadonlySet<string>;
}

export function defineProject(shared: Shared, definition: ProjectDefinition): Project {
  const scopes = [shared.memory, ...definition.skills.map((skill) => skill.scope)];
  const mayBeConsent = (key: string): boolean => {
    const entry = shared.memory.byKey.get(key);
    return entry !== undefined && isSharedConsent(entry);
  };
  const validators = new Map<string, string>();
  for (const { id, tools = {}, find } of definition.skills) {
    for (const tool of Object.keys(tools)) {
      const entry = tool.startsWith(VALIDATOR) ? find(tool.slice(VALIDATOR.length)) : undefined;
      if (entry?.scope === 'project' && !validators.has(entry.key)) validators.set(entry.key, id);
    }
  }
  return {
    ...definition,
    validators,
    shared,
    skills: new Map(definition.skills.map((skill) => [skill.id, skill])),
    scopes: new Map(scopes.map((scope) => [scope.name, scope])),
    consents: new Set(definition.skills.flatMap(({ askOnly }) => [...askOnly].filter(mayBeConsent))),
    hasPii: scopes.some(({ pii }) => pii.length > 0),
  };
}

export function findPlan(project: Project, skill: string, block: string): Plan | undefined {
  const machine = own(own(project.machines, skill), block);
  return machine && planOf(machine);
}

/** Any entry of the project. A bare key is the skill's own entry, or else the project's. */
export function findEntry(project: Project, skill: Skill | undefined, key: string): Entry | undefined {
  let entry = skill ? skill.find(key) : project.shared.memory.byName.get(key);
  // A skill's id can have dots of its own.
  for (let dot = key.indexOf('.'); !entry && dot >= 0; dot = key.indexOf('.', dot + 1)) {
    entry = project.scopes.get(key.slice(0, dot))?.byKey.get(key);
  }
  return entry;
}

/** The whole of each scope that the skill uses, where the skill itself knows only the entries that it borrows. */
export function scopesOf(project: Project, skill: Skill): Scope[] {
  return skill.scopes.map((scope) => project.scopes.get(scope.name) ?? scope);
}

export function scopesWritten(project: Project, writes: readonly Write[]): Scope[] {
  return writes.map(({ entry }) => project.scopes.get(entry.scope) as Scope);
}
