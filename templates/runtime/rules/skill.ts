import type { JsonMap } from './json.js';
import { type Entry, type EntryDefinition, type Finder, type Memory, type Scope, scope } from './memory.js';
import type { Schema } from './schema.js';

export type Predicate<M = Memory> = (memory: M) => boolean;

/** Words, with the entries whose values stand between them. */
export type Template = string | readonly (string | { readonly entry: string })[];

/** Text for the model, and what it lets the model call, enter and activate while it is shown. */
export interface Passage<M = Memory> {
  readonly text: Template;
  readonly when?: Predicate<M>;
  readonly tools?: readonly string[];
  readonly blocks?: readonly string[];
  readonly skills?: readonly string[];
}

export interface Variant<M = Memory> {
  readonly text: Template;
  readonly when?: Predicate<M>;
  readonly buttons?: readonly { readonly title: Template; readonly payload: string; readonly values?: JsonMap }[];
  readonly metadata?: JsonMap;
}

export interface Trigger<M = Memory> {
  /** Tells apart the triggers of one response. */
  readonly id?: string;
  readonly response: string;
  readonly when: Predicate<M>;
}

export interface ToolRules<M = Memory> {
  /** A step runs it, so the model may call it only in its place. */
  readonly step?: true;
  /** To the model it does not exist. */
  readonly hidden?: true;
  /** The gate, and its source text. */
  readonly requires?: Predicate<M>;
  readonly gate?: string;
  readonly confirm?: { readonly ask?: string; readonly denied?: string };
  readonly onSuccess?: string;
  readonly onFailure?: string;
  readonly readonly?: true;
  readonly description?: string;
  readonly parameters?: Schema;
  /** `parameters` is its signature, and not only what its steps pass. */
  readonly signed?: true;
}

export interface SkillDefinition<M = Memory> {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly hidden?: true;
  readonly disabled?: true;
  readonly requires?: Predicate<M>;
  readonly gate?: string;
  readonly precondition?: { readonly satisfied: Predicate<M>; readonly resolveWith: string };
  readonly completeWhen?: Predicate<M>;
  readonly goal?: string;
  readonly criteria?: readonly string[];
  /** The block that a fully controlled skill starts in. */
  readonly start?: string;
  /** The blocks that the model may pick without the text pointing at them. */
  readonly openBlocks?: readonly string[];
  readonly entries?: { readonly [name: string]: EntryDefinition };
  /** The entries of other skills that this one uses. */
  readonly borrowed?: readonly Scope[];
  readonly collects?: readonly string[];
  readonly askOnly?: readonly string[];
  readonly onActivate?: readonly string[];
  readonly triggers?: readonly Trigger<M>[];
  /** Those without variants are left out: the app words them. */
  readonly responses?: { readonly [name: string]: readonly Variant<M>[] };
  readonly tools?: { readonly [name: string]: ToolRules<M> };
  readonly prose?: readonly Passage<M>[];
}

/** What all skills of a project have in common. */
export interface Shared {
  readonly memory: Scope;
  /** In seconds. */
  readonly toolTimeout: number;
}

export interface Skill extends Omit<SkillDefinition, 'collects' | 'askOnly'> {
  readonly scope: Scope;
  /** Its own, the project's, then the borrowed ones. */
  readonly scopes: readonly Scope[];
  readonly pii: readonly Entry[];
  readonly collects: ReadonlySet<string>;
  readonly askOnly: ReadonlySet<string>;
  readonly toolTimeout: number;
  /** Takes a bare or a qualified key. */
  readonly find: Finder;
  /** For keys in generated code, which always exist. */
  readonly entry: (key: string) => Entry;
}

/** `M` types the skill's own predicates. The rules see to it that they are given no other memory. */
export function defineSkill<M>(shared: Shared, definition: SkillDefinition<M>): Skill {
  const own = scope(definition.id, definition.entries ?? {});
  const scopes = [own, shared.memory, ...(definition.borrowed ?? [])];
  const find: Finder = (key) => {
    for (const { byKey } of scopes) if (byKey.has(key)) return byKey.get(key);
    return own.byName.get(key) ?? shared.memory.byName.get(key);
  };
  return {
    ...(definition as SkillDefinition),
    scope: own,
    scopes,
    pii: scopes.flatMap(({ pii }) => pii),
    collects: new Set(definition.collects),
    askOnly: new Set(definition.askOnly),
    toolTimeout: shared.toolTimeout,
    find,
    entry: find as Skill['entry'],
  };
}
