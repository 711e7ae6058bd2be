// What the page and the server say to each other. The page keeps the conversation as a script, and the server plays it
// from the start each time, so that stepping back and replaying after a save are the same thing.
import type { Event } from '../../templates/runtime/rules/events.js';
import type { JsonMap } from '../../templates/runtime/rules/json.js';
import type { Schema } from '../../templates/runtime/rules/schema.js';
import type { View } from '../../templates/runtime/session/index.js';
import type { Refused } from '../../templates/runtime/session/perform.js';
import type { Diagnostic } from '../diagnostics/index.js';
import type { Drawing } from '../graph/svg/element.js';
import type { FakeOutcome, ScenarioStep } from '../scenario/scenario.js';

export interface EntryInfo {
  /** `<scope>.<entry>` */
  readonly key: string;
  readonly name: string;
  readonly schema: Schema;
  readonly pii: boolean;
}

export interface SkillInfo {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly blocks: readonly string[];
  readonly tools: readonly { readonly name: string; readonly parameters: Schema | undefined }[];
  readonly entries: readonly EntryInfo[];
}

/** The last version of the project that had no error. */
export interface Outline {
  readonly persona: string | undefined;
  readonly rules: readonly string[];
  readonly entries: readonly EntryInfo[];
  readonly skills: readonly SkillInfo[];
}

export interface Status {
  readonly name: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly outline: Outline | undefined;
}

export interface Panel {
  /** Absent for the skill's overview. */
  readonly block: string | undefined;
  /** Or why there is none. */
  readonly drawing: Drawing | string;
}

export interface Move {
  /** Absent for `start()`, which is the first move of every script. */
  readonly step?: ScenarioStep | undefined;
  /** What the author chose for each tool that it ran. */
  readonly outcomes: readonly { readonly tool: string; readonly fake: FakeOutcome }[];
  /** What came of it when it was first played. */
  readonly course?: Course | undefined;
}

export interface Course {
  readonly refused: string | null;
  readonly called: readonly string[];
  readonly at: string | null;
}

export interface Script {
  /** What the app gives at the start, by `<scope>.<entry>`. */
  readonly memory: JsonMap;
  readonly moves: readonly Move[];
}

export interface Turn {
  readonly move: Move;
  readonly events: readonly Event[];
  readonly refusal: Refused | undefined;
}

/** A tool that has been called, and waits for the author to say what it does. */
export interface OpenCall {
  readonly skill: string;
  readonly tool: string;
  readonly args: JsonMap;
  /** The entries that it may write: first those that it likely does. */
  readonly likely: readonly EntryInfo[];
  readonly others: readonly EntryInfo[];
}

export interface Playback {
  /** Fewer than the moves of the script if a call is open, or if the script stopped fitting. */
  readonly turns: readonly Turn[];
  readonly view: View;
  /** The entries that are set, by `<scope>.<entry>`. */
  readonly memory: JsonMap;
  /** The key of the entry that the waiting step collects. */
  readonly collecting: string | undefined;
  readonly open: OpenCall | undefined;
  /** How the last turn differs from when it was first played. */
  readonly drift: string | undefined;
  /** Why a value of the script's `memory` was left out. */
  readonly dropped: readonly string[];
}

/** For each path under `/api/`, what is sent and what comes back. */
export interface Api {
  status(request: object): Status;
  diagram(request: { readonly skill: string }): readonly Panel[];
  play(request: Script): Playback;
  save(request: { readonly name: string; readonly script: Script }): { readonly file: string };
}
