import type { Block } from './block.js';
import type { Condition } from './condition.js';
import type { Entry } from './memory.js';
import type { Name, Source, Span } from './span.js';
import type { Passage, Response } from './text.js';
import type { Tool } from './tool.js';

export interface Project {
  /** Sorted by id. */
  readonly skills: ReadonlyMap<string, Skill>;
  /** The entries of the scope `project`. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** The names in all `responses.yml` files, also those that no skill says. */
  readonly responseNames: ReadonlySet<string>;
  readonly persona: string | undefined;
  readonly rules: readonly string[];
  /** In seconds. */
  readonly toolTimeout: number;
}

export type Lifecycle = 'session_start' | 'continue_interrupted' | 'completed';

export interface Skill {
  readonly id: string;
  /** The label: `name`, or else the id. */
  readonly name: string;
  readonly description: string;
  readonly lifecycle: Lifecycle | undefined;
  /** The model cannot route to it. True of every lifecycle skill. */
  readonly hidden: boolean;
  readonly disabled: boolean;
  readonly requires: Condition | undefined;
  readonly precondition: Precondition | undefined;
  readonly completeWhen: Condition | undefined;
  readonly criteria: readonly string[];
  readonly triggers: readonly Trigger[];
  /** Empty in a fully controlled skill. */
  readonly prose: readonly Passage[];
  /** The block that a fully controlled skill starts in. Absent in a hybrid one. */
  readonly start: string | undefined;
  readonly blocks: ReadonlyMap<string, Block>;
  /** The entries of its own scope. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** The entries of other skills that it, its responses or its precondition use. */
  readonly foreignEntries: readonly Entry[];
  readonly tools: ReadonlyMap<string, Tool>;
  /** The responses that it can say. */
  readonly responses: ReadonlyMap<string, Response>;
  readonly source: Source;
}

export interface Precondition {
  readonly name: string;
  readonly satisfiedWhen: Condition;
  /** A skill. */
  readonly resolveWith: Name;
}

export interface Trigger {
  readonly response: Name;
  /** Absent for `on: activate`. */
  readonly when: Condition | undefined;
  readonly span: Span;
}
