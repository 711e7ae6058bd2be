import type { EntryType, Json, Literal, Name, Operator, Source, Span } from '../ir/index.js';
import type { Text } from './text.js';
import type { YamlMap, YamlNode } from './yaml-node.js';

/** An entry as written: `scope` is absent for a bare name. */
export interface EntryRef {
  readonly kind: 'ref';
  readonly scope: string | undefined;
  readonly name: string;
  readonly span: Span;
}

/** What one use says of an entry, for a project that declares none. */
export interface Mention {
  readonly ref: EntryRef;
  /** A value that it is compared with or set to. */
  readonly literal?: Json;
  /** A gate reads it. */
  readonly gate?: boolean;
}

export type ExpressionSyntax =
  | Literal
  | EntryRef
  | ({ readonly span: Span } & (
      | { readonly kind: 'path'; readonly path: string }
      | { readonly kind: 'not'; readonly operand: ExpressionSyntax }
      | { readonly kind: 'and' | 'or'; readonly operands: readonly ExpressionSyntax[] }
      | { readonly kind: 'chain'; readonly first: ExpressionSyntax; readonly links: readonly Link[] }
      | { readonly kind: 'in'; readonly first: ExpressionSyntax; readonly negated: boolean; readonly list: Literal[] }
    ));

export interface Link {
  readonly operator: Operator;
  readonly operand: ExpressionSyntax;
}

export interface ConditionSyntax {
  /** Absent if it did not parse. */
  readonly expression: ExpressionSyntax | undefined;
  readonly text: string;
  readonly span: Span;
}

export type TemplateSyntax = readonly (string | EntryRef)[];

export interface PassageSyntax {
  readonly text: TemplateSyntax;
  readonly when: ConditionSyntax | undefined;
  readonly blocks: readonly Name[];
  readonly skills: readonly Name[];
  readonly tools: readonly Name[];
  /** Its stretches outside fenced code, in which a tool's bare name counts. */
  readonly words: readonly Text[];
  readonly span: Span;
}

export type ArgumentSyntax =
  | Literal
  | EntryRef
  | { readonly kind: 'list'; readonly items: readonly ArgumentSyntax[]; readonly span: Span }
  | ArgumentMapSyntax;

export interface ArgumentMapSyntax {
  readonly kind: 'map';
  readonly fields: readonly { readonly key: Name; readonly value: ArgumentSyntax }[];
  readonly span: Span;
}

export type StepKindSyntax =
  | { kind: 'instructions'; instructions: PassageSyntax; completeWhen: ConditionSyntax | undefined; optional: boolean }
  | {
      kind: 'collect';
      entry: EntryRef;
      utterance: Name | undefined;
      description: string | undefined;
      askBeforeFilling: boolean;
    }
  | { kind: 'say'; response: Name }
  | { kind: 'execute'; tool: Name; parameters: ArgumentMapSyntax }
  | { kind: 'set_memory'; writes: readonly { entry: EntryRef; value: YamlNode }[] }
  | { kind: 'call' | 'link'; target: Name }
  | { kind: 'noop' | 'listen' | 'hangup' };

export interface BranchSyntax {
  readonly condition: ConditionSyntax | undefined;
  readonly target: Name;
}

export interface StepSyntax {
  readonly id: Name;
  readonly does: Readonly<StepKindSyntax>;
  readonly next: readonly BranchSyntax[] | undefined;
  readonly nextSpan: Span | undefined;
}

export interface BlockSyntax {
  readonly id: Name;
  readonly name: string | undefined;
  readonly description: PassageSyntax | undefined;
  /** With `END`, where the author wrote it. */
  readonly steps: readonly StepSyntax[];
  /** False if a step's id could not be read, so that an unknown target may be that step. */
  readonly whole: boolean;
}

export interface ConstraintSyntax {
  readonly tool: Name;
  readonly requires: ConditionSyntax | undefined;
  readonly confirmation: { readonly ask: Name | undefined; readonly denied: Name | undefined } | undefined;
  readonly onSuccess: Name | undefined;
  readonly onFailure: Name | undefined;
  readonly invokable: boolean;
}

export interface FrontmatterSyntax {
  readonly name: string | undefined;
  readonly description: string;
  readonly hidden: boolean;
  readonly disabled: boolean;
  readonly requires: ConditionSyntax | undefined;
  readonly precondition: Name | undefined;
  readonly completeWhen: ConditionSyntax | undefined;
  readonly criteria: readonly string[];
  readonly imports: readonly Name[];
  readonly constraints: readonly ConstraintSyntax[];
  readonly triggers: readonly { readonly response: Name; readonly when: ConditionSyntax | undefined }[];
}

export interface SkillSyntax {
  readonly front: FrontmatterSyntax;
  /** Empty where the body has only blocks, headings and comments. */
  readonly prose: readonly PassageSyntax[];
  readonly blocks: readonly BlockSyntax[];
  /** False if a fence could not be read, so that an unknown block may be that one. */
  readonly whole: boolean;
  readonly mentions: readonly Mention[];
  readonly source: Source;
}

export interface EntrySyntax {
  readonly name: Name;
  readonly type: EntryType;
  readonly values: readonly YamlNode[] | undefined;
  readonly description: string | undefined;
  readonly initial: YamlNode | undefined;
  readonly settable: boolean;
  readonly mutable: boolean;
  readonly writableBy: readonly Name[] | undefined;
  readonly pii: boolean;
  readonly private: boolean;
  readonly seed: boolean;
}

/** A file of declarations. Where it is not `whole`, a name that seems unknown may be in it, and is not reported. */
export interface Declarations<Item> {
  readonly items: ReadonlyMap<string, Item>;
  readonly whole: boolean;
}

export interface ButtonSyntax {
  readonly title: TemplateSyntax;
  readonly payload: string;
  readonly write: { readonly entry: EntryRef; readonly spelling: string; readonly span: Span } | undefined;
}

export interface VariantSyntax {
  readonly text: TemplateSyntax;
  readonly condition: ConditionSyntax | undefined;
  readonly buttons: readonly ButtonSyntax[];
  readonly metadata: { readonly [key: string]: Json } | undefined;
  readonly span: Span;
}

export interface ResponseSyntax {
  readonly name: Name;
  readonly variants: readonly VariantSyntax[];
  readonly mentions: readonly Mention[];
}

export interface PreconditionSyntax {
  readonly satisfiedWhen: ConditionSyntax | undefined;
  readonly resolveWith: Name | undefined;
}

export interface AgentSyntax {
  readonly persona: string | undefined;
  readonly rules: readonly string[];
  readonly toolTimeout: number;
  readonly preconditions: Declarations<PreconditionSyntax>;
  /** The whole file, for `agent.<path>`. */
  readonly root: YamlMap | undefined;
  readonly mentions: readonly Mention[];
}
