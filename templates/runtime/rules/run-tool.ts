import type { Request } from './calls.js';
import { copy, type Json, type JsonMap, toJson } from './json.js';
import { maskText, secretsOf } from './mask.js';
import { type Finder, read, withValue } from './memory.js';
import { errorIn, type Outcome } from './outcome.js';
import { Refusal } from './refusal.js';
import { changes, checkValue, entryOf } from './writes.js';

export interface ToolContextOf<Writable, Readable = Writable> {
  /** The same for a retry after an unknown outcome. Pass it on as the idempotency key. */
  readonly key: string;
  /** Aborted when the tool times out. */
  readonly signal: AbortSignal;
  readonly memory: {
    get<Key extends keyof Readable>(key: Key): Readable[Key];
    /** Takes effect when the tool returns, and throws if the write breaks a rule. */
    set<Key extends keyof Writable>(key: Key, value: Writable[Key]): void;
  };
  /** Exact words for the user, said when the tool returns. */
  readonly say: (text: string) => void;
}

export type AnyTool = (args: never, context: never) => unknown;
type LooseContext = ToolContextOf<Record<string, Json>>;
type LooseTool = (args: JsonMap, context: LooseContext) => unknown;

const controllers = new WeakMap<object, AbortController>();

function controllerOf(context: object): AbortController {
  const controller = controllers.get(context) ?? new AbortController();
  controllers.set(context, controller);
  return controller;
}

/** A signal costs more than the rest of a run, so it is made on demand, by one getter that all contexts share. */
const SIGNAL: PropertyDescriptor = {
  enumerable: true,
  get(this: object) {
    return controllerOf(this).signal;
  },
};

/** A function of the app's `tools`, which may be an instance of a class. */
export function toolIn(tools: object, name: string): AnyTool | undefined {
  const tool: unknown = (tools as Record<string, unknown>)[name];
  return typeof tool === 'function' && (Object.hasOwn(tools, name) || !(name in Object.prototype))
    ? tool.bind(tools)
    : undefined;
}

/** Runs a tool against a private copy of memory. It never rejects. `find` says what the tool may read. */
export function runTool(tool: AnyTool, { skill, call, memory }: Request, find: Finder = skill.find): Promise<Outcome> {
  let draft = memory;

  const writes: Record<string, Json> = {};
  const said: string[] = [];

  const context: Omit<LooseContext, 'signal'> = {
    key: call.key,
    memory: {
      get: (key) => orThrow(() => copy(read(draft, entryOf(find, key)))),
      set: (key, given) =>
        orThrow(() => {
          const entry = entryOf(find, key);
          const value = checkValue(entry, given);
          if (!changes(draft, entry, value, skill.id)) return;
          draft = withValue(draft, entry, value);
          writes[entry.key] = value;
        }),
    },
    say: (text) => void said.push(String(text)),
  };
  Object.defineProperty(context, 'signal', SIGNAL);

  return new Promise((resolve) => {
    const timer = setTimeout(
      () => {
        const thrown = `\`${call.tool}\` timed out after ${skill.toolTimeout} s.`;
        resolve({ thrown });
        controllerOf(context).abort(new Error(thrown));
      },
      Math.min(skill.toolTimeout * 1000, 2 ** 31 - 1),
    );
    const finish = (outcome: Outcome): void => {
      clearTimeout(timer);
      resolve(outcome);
    };
    const run = async (): Promise<void> => {
      try {
        const result = plain(await (tool as LooseTool)(copy(call.args), context as LooseContext));
        finish({ result, writes: { ...writes }, said: [...said] });
      } catch (thrown) {
        // Its writes are dropped, so nothing later could know to mask them.
        finish({ thrown: maskText(describe(thrown), secretsOf(skill.pii, [draft])) });
      }
    };
    run();
  });
}

function orThrow<T>(act: () => T): T {
  try {
    return act();
  } catch (thrown) {
    throw thrown instanceof Refusal ? new Error(thrown.message) : thrown;
  }
}

/** The result as JSON. The tool has returned whether or not JSON can carry that, and a failure stays one. */
function plain(result: unknown): Json {
  const json = toJson(result ?? null);
  if (json !== undefined) return json;
  const carried = stringified(result);
  const { error, ok }: { error?: unknown; ok?: unknown } = result instanceof Error ? { error: result } : Object(result);
  if (errorIn(carried) !== undefined || (!error && ok !== false)) return carried;
  return error ? { error: describe(error) } : { ok: false };
}

function stringified(result: unknown): Json {
  const replace = (_: string, value: unknown): unknown =>
    value instanceof Error ? describe(value) : typeof value === 'bigint' ? String(value) : value;
  try {
    return JSON.parse(JSON.stringify(result, replace));
  } catch {
    return null;
  }
}

function describe(thrown: unknown): string {
  const message = typeof thrown === 'string' ? thrown : (thrown as Partial<Error> | undefined)?.message;
  return (typeof message === 'string' && message) || 'The tool failed.';
}
