// A scenario as data. It has the shape of its YAML, so that `docs/testing.md` describes both.
import type { Sender } from '../../templates/runtime/rules/events.js';
import type { Json, JsonMap } from '../../templates/runtime/rules/json.js';
import type { RefusalCode } from '../../templates/runtime/rules/refusal.js';
import type { View } from '../../templates/runtime/session/index.js';

export interface Scenario {
  readonly name: string;
  /** What the app gives at the start, by `<scope>.<entry>`. */
  readonly memory?: JsonMap;
  readonly tools?: Fakes;
  readonly steps: readonly ScenarioStep[];
}

/** By `<tool>` or `<skill>.<tool>`: one outcome for every call, or one a call, of which the last repeats. */
export interface Fakes {
  readonly [tool: string]: FakeOutcome | readonly FakeOutcome[];
}

export interface FakeOutcome {
  readonly sets?: JsonMap;
  readonly says?: readonly string[];
  readonly returns?: Json;
  readonly throws?: string;
}

/** A step has at most one of these. */
export interface Commands {
  readonly message?: string;
  readonly activate?: string | { readonly skill: string; readonly block?: string; readonly values?: JsonMap };
  readonly enter?: string;
  readonly set?: JsonMap;
  readonly call?: string | { readonly tool: string; readonly args?: JsonMap };
  readonly confirm?: boolean;
  readonly advance?: true;
  readonly retry?: true;
  readonly complete?: true;
  readonly cancel?: true | string;
}

export interface ScenarioStep extends Commands {
  readonly by?: Sender;
  /** Without a command, it checks the one before it, or what `start()` did. */
  readonly expect?: Expectation;
}

export interface Expectation {
  readonly refused?: RefusalCode;
  readonly called?: readonly (string | { readonly [tool: string]: JsonMap })[];
  readonly said?: readonly string[];
  /** `null` for a response that the app words. */
  readonly texts?: readonly (string | null)[];
  readonly visited?: readonly string[];
  readonly at?: string | null;
  readonly waiting?: View['waiting'];
  readonly paused?: readonly string[];
  readonly memory?: JsonMap;
  readonly shows?: readonly string[];
  readonly hides?: readonly string[];
  readonly offers?: readonly string[];
}
