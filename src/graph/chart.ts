// What a diagram says, before it has a format or a layout.
import type { Step } from '../ir/index.js';

export type Kind = Step['kind'] | 'branch' | 'start' | 'end' | 'fail' | 'jump' | 'skill' | 'block';

/** Names and conditions are `code`. Words for people are cut short when they run long; code never is. */
export interface Line {
  readonly text: string;
  readonly code?: true;
}

/** What must happen before a tool runs or a skill starts. */
export interface Mark {
  readonly kind: 'gate' | 'confirm';
  readonly lines: readonly Line[];
}

export interface Box {
  /** From `idOf`. A skill or a block has the same id in every chart. */
  readonly id: string;
  readonly kind: Kind;
  readonly title: string;
  readonly lines?: readonly Line[];
  readonly marks?: readonly Mark[];
  /** The id of the skill or block that it hands over to. */
  readonly opens?: string;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly label: readonly Line[];
  /** The model may take it, or not. */
  readonly chosen?: true;
  /** For an arrow out of a block: the steps that it leaves from. */
  readonly steps?: readonly string[];
}

export interface Chart {
  readonly id: string;
  readonly title: string;
  /** The steps of a block run down the page; a map of what leads to what runs across it. */
  readonly of: 'steps' | 'map';
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
}

/** One skill. */
export interface Section {
  readonly id: string;
  readonly title: string;
  readonly description: string;
  /** Absent where a single block was asked for. */
  readonly map: Chart | undefined;
  readonly blocks: readonly Chart[];
}

export interface Diagram {
  readonly title: string;
  /** The ways between skills, if there are any. */
  readonly map: Chart | undefined;
  readonly sections: readonly Section[];
}

export const idOf = (...path: readonly string[]): string => JSON.stringify(path);

/** For each kind, its word on a box and its meaning in the legend. */
export const KINDS: { readonly [kind in Kind | Mark['kind']]: readonly [word: string, meaning: string] } = {
  collect: ['Ask', 'Waits for a value, unless it is known already.'],
  instructions: ['Model', 'The model talks freely, until the step is done.'],
  say: ['Say', 'Says a scripted response.'],
  execute: ['Tool', 'Runs a tool. A step goes on only if it succeeds.'],
  set_memory: ['Set', 'Writes fixed values.'],
  branch: ['Decide', 'Takes the first arrow whose condition holds.'],
  noop: ['Pass', 'Does nothing.'],
  listen: ['Listen', 'Waits for the user to speak.'],
  call: ['Call', 'Runs another block or skill, then goes on here.'],
  link: ['Link', 'Goes to another block or skill, for good.'],
  hangup: ['Hang up', 'Ends the conversation.'],
  gate: ['Only if', 'A gate: it cannot run unless this holds.'],
  confirm: ['User confirms', 'It runs only after the user has said yes.'],
  skill: ['Skill', 'One job of the agent.'],
  block: ['Block', 'Steps that run in a fixed order.'],
  start: ['Start', 'The block begins.'],
  end: ['End', 'The block is complete.'],
  fail: ['Fails', 'The block fails, and its skill is cancelled.'],
  jump: ['Go to', 'Goes on at the box of that name.'],
};

export function chartsOf({ map, sections }: Diagram): Chart[] {
  return [map ?? [], ...sections.flatMap((section) => [section.map ?? [], section.blocks])].flat();
}
