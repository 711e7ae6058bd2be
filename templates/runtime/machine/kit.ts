// The types that `block()` gives a generated machine.

import type { BlockEvent, MemorySet, Names, Said, ToolEvent } from '../rules/events.js';
import type { RefusalCode } from '../rules/refusal.js';
import type { BlockOutcome, Context } from './context.js';
import type { Common, Kind, StepParams } from './plan.js';
import type { MachineCommand } from './standalone.js';

export interface BlockTypes extends Names {
  /** The scopes that the skill uses. */
  readonly memory: object;
  /** What `connect` must be given. */
  readonly tools: object;
}

export interface MachineContext<Types extends BlockTypes> extends Readonly<Context<Types['memory']>> {
  /** Never there: it carries the type of the tools to `connect`. */
  readonly '~tools'?: Types['tools'];
}

export type MachineEmitted<Types extends BlockTypes> =
  | Said<Types>
  | MemorySet
  | ToolEvent<Types>
  | BlockEvent<Types>
  | { readonly type: 'refused'; readonly code: RefusalCode; readonly message: string };

export type Seeds<Memory> = { readonly [Scope in keyof Memory]?: Partial<Memory[Scope]> };

export interface MachineInput<Memory> {
  /** Goes into the tools' keys. Random by default. */
  readonly id?: string | undefined;
  readonly memory?: Seeds<Memory>;
}

export interface MachineOutput {
  readonly outcome: BlockOutcome;
}

// Plain function types that are the same for every machine, so that `tsc` works them out once.
export type Action<Params> = (_: unknown, params: Common & Params) => void;

export type Actions = { readonly [K in Kind]: Action<StepParams<never>[K]> } & {
  readonly [Name in 'run' | 'pass' | 'fail' | 'end']: () => void;
};

export interface BlockKit<Types extends BlockTypes> {
  readonly types: {
    context: MachineContext<Types>;
    events: MachineCommand<Types['values']>;
    emitted: MachineEmitted<Types>;
    // biome-ignore lint/suspicious/noConfusingVoidType: XState would drop an `undefined`, and then demand the input.
    input: MachineInput<Types['memory']> | void;
    output: MachineOutput;
  };
  readonly actions: Actions;
  readonly guards: { readonly [Name in 'done' | 'talking' | 'ready']: () => boolean };
  readonly root: { readonly context: () => MachineContext<Types>; readonly output: () => MachineOutput };
}
