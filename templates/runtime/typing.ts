// Works out a project's commands, events and tool contexts from the two interfaces in its `types.ts`.
import type { StepCommand } from './machine/commands.js';
import type { AnyTool, ToolContextOf } from './rules/run-tool.js';

export interface SkillTypes {
  readonly block: string;
  readonly response: string;
  /** The other skills whose entries it uses. */
  readonly borrows: string;
  /** Each tool's arguments. */
  readonly tools: object;
}

export interface ProjectTypes {
  readonly memory: { readonly project: object };
  readonly skills: object;
  /** `<scope>.<entry>` of each private entry. */
  readonly private: string;
}

type SkillId<P extends ProjectTypes> = keyof P['skills'] & string;
type Of<P extends ProjectTypes, S, Field extends keyof SkillTypes> = S extends keyof P['skills']
  ? (P['skills'][S] & SkillTypes)[Field]
  : never;
type Keys<T> = T extends unknown ? keyof T & string : never;

/** Every entry of these scopes, as one member of a union each. */
type Slot<M, S> = S extends keyof M & string
  ? { [Name in keyof M[S] & string]: { key: `${S}.${Name}`; name: Name; value: M[S][Name] } }[keyof M[S] & string]
  : never;

type By<Slots extends { key: string; name: string; value: unknown }, Field extends 'key' | 'name'> = {
  [Each in Slots as Each[Field]]: Each['value'];
};

/** TypeScript lets any object pass for an empty one. */
type Some<T> = [keyof T] extends [never] ? Record<string, never> : { readonly [Key in keyof T]?: T[Key] };

/** A skill's entries and the project's, by bare and by qualified key. */
type Entries<M, S> = S extends unknown
  ? By<Slot<M, S>, 'name'> &
      Omit<By<Slot<M, 'project'>, 'name'>, Slot<M, S>['name']> &
      By<Slot<M, S | 'project'>, 'key'>
  : never;

export type ValuesOf<P extends ProjectTypes, S> = Some<Entries<P['memory'], S>>;

type AllSlots<P extends ProjectTypes> = Slot<P['memory'], keyof P['memory']>;
type AnyValues<P extends ProjectTypes> = Some<By<AllSlots<P>, 'name'> & By<AllSlots<P>, 'key'>>;
type Public<P extends ProjectTypes> = Omit<By<AllSlots<P>, 'key'>, P['private']>;

export type ContextOf<P extends ProjectTypes, S> = ToolContextOf<
  Entries<P['memory'], S>,
  Entries<P['memory'], S> & Public<P>
>;

export type ToolOf<P extends ProjectTypes, S, Args> = (args: Args, context: ContextOf<P, S>) => unknown;

/** Not a `Pick`, whose intersection with every scope's name would cost each skill a pass over all the others. */
export type SkillMemoryOf<P extends ProjectTypes, S extends string> = {
  readonly [Scope in S | 'project' | Of<P, S, 'borrows'>]: Scope extends keyof P['memory'] ? P['memory'][Scope] : never;
};

type SkillTools<P extends ProjectTypes, S, Args = Of<P, S, 'tools'>> = {
  readonly [Name in keyof Args]: ToolOf<P, S, Args[Name]>;
};

type ToolSlot<P extends ProjectTypes, S, Tools = Of<P, S, 'tools'>> = {
  [Name in keyof Tools & string]: { key: `${S & string}.${Name}`; name: Name; value: ToolOf<P, S, Tools[Name]> };
}[keyof Tools & string];

type ToolSlots<P extends ProjectTypes, S = SkillId<P>> = S extends unknown ? ToolSlot<P, S> : never;

/** `<skill>.<tool>` overrides a tool for one skill, or adds one. */
export type SkillToolsOf<P extends ProjectTypes> = Partial<By<ToolSlots<P>, 'key'>> & {
  readonly [key: `${string}.${string}`]: AnyTool | undefined;
};

/** `Runs` are the tools that the block can ask for. Others may be passed along. */
export interface BlockTypesOf<P extends ProjectTypes, S extends string, Block extends string, Runs extends string> {
  readonly skill: S;
  readonly block: Block;
  readonly tool: Runs;
  readonly response: Of<P, S, 'response'>;
  readonly memory: SkillMemoryOf<P, S>;
  readonly values: Some<Entries<P['memory'], S> & By<Slot<P['memory'], Of<P, S, 'borrows'>>, 'key'>>;
  readonly tools: Pick<SkillTools<P, S>, Runs & keyof SkillTools<P, S>> &
    Partial<SkillTools<P, S>> & { readonly [Name in Keys<Of<P, SkillId<P>, 'tools'>>]?: unknown };
}

type Activate<P extends ProjectTypes, S> = S extends unknown
  ? {
      readonly type: 'activate';
      readonly skill: S;
      readonly block?: Of<P, S, 'block'>;
      readonly values?: ValuesOf<P, S>;
    }
  : never;

type Call<Tools> = Tools extends unknown
  ? {
      [Name in keyof Tools]: { readonly type: 'call'; readonly tool: Name } & (Record<never, never> extends Tools[Name]
        ? { readonly args?: Tools[Name] }
        : { readonly args: Tools[Name] });
    }[keyof Tools]
  : never;

export type CommandOf<P extends ProjectTypes> =
  | Activate<P, SkillId<P>>
  | { readonly type: 'enter'; readonly block: Of<P, SkillId<P>, 'block'> }
  | { readonly type: 'set'; readonly values: AnyValues<P> }
  | Call<Of<P, SkillId<P>, 'tools'>>
  | StepCommand
  | { readonly type: 'complete' }
  | { readonly type: 'cancel'; readonly skill?: SkillId<P> };

export interface SessionTypesOf<P extends ProjectTypes> {
  readonly skill: SkillId<P>;
  readonly block: Of<P, SkillId<P>, 'block'>;
  readonly tool: Keys<Of<P, SkillId<P>, 'tools'>>;
  readonly response: Of<P, SkillId<P>, 'response'>;
  readonly memory: P['memory'];
  readonly values: AnyValues<P>;
  readonly command: CommandOf<P>;
}
