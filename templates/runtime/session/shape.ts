// Checks all that can be told of a snapshot without the skills. It only reads: the caller copies what it keeps.
import { isMap } from '../rules/json.js';
import { malformed, SnapshotError } from './error.js';
import { type SavedRun, type SavedTask, type Snapshot, VERSION } from './snapshot.js';

/** Gives the path to what is wrong, which is empty for the value itself. */
type Check = (value: unknown) => string | undefined;

const is =
  (test: (value: unknown) => boolean): Check =>
  (value) =>
    test(value) ? undefined : '';
const text = is((value) => typeof value === 'string');
const flag = is((value) => typeof value === 'boolean');
const map = is(isMap);
const oneOf = (...words: unknown[]): Check => is((value) => words.includes(value));
const orNull =
  (check: Check): Check =>
  (value) =>
    value === null ? undefined : check(value);

function list(item: Check, least = 0): Check {
  return (value) => {
    if (!Array.isArray(value) || value.length < least) return '';
    for (let at = 0; at < value.length; at++) {
      const wrong = item(value[at]);
      if (wrong !== undefined) return `.${at}${wrong}`;
    }
    return undefined;
  };
}

/** The keys stay out of the path: those of `unsettled` hold arguments. */
function mapOf(item: Check): Check {
  return is((value) => isMap(value) && Object.values(value).every((each) => item(each) === undefined));
}

function record(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields).map(([key, check]) => ({ key, check }));
  return (value) => {
    if (!isMap(value)) return '';
    for (const { key, check } of checks) {
      const wrong = check(value[key]);
      if (wrong !== undefined) return `.${key}${wrong}`;
    }
    return undefined;
  };
}

const step = is(
  (value) =>
    Array.isArray(value) &&
    typeof value[0] === 'string' &&
    typeof value[1] === 'string' &&
    typeof value[2] === 'string',
);
const path = { block: text, entry: flag, steps: list(step, 1) };
const behind = list(record({ ...path, skill: text, via: orNull(text) }));
const sender = oneOf('model', 'app');
const held = (by: Check) => ({
  pending: orNull(record({ tool: text, args: map, by, key: text, question: orNull(text) })),
  heard: flag,
});

const run = record({
  skill: text,
  entry: orNull(text),
  satisfied: flag,
  allowed: flag,
  start: orNull(
    record({ block: orNull(text), sets: list(record({ values: map, by: sender })), resolving: flag, behind }),
  ),
  frames: list(record({ ...path, ...held(oneOf('step')), waiting: text, unknown: flag, behind })),
  entered: list(text),
  holding: list(text),
  heldAtReset: flag,
});
const task = record({ lifecycle: orNull(text), runs: list(run, 1) });
const snapshot = record({
  id: text,
  phase: oneOf('new', 'open', 'ended'),
  memory: mapOf(map),
  settable: list(text),
  unasked: list(text),
  returned: mapOf(is(Number.isSafeInteger)),
  unsettled: mapOf(text),
  ...held(sender),
  active: orNull(task),
  paused: list(task),
  notices: list(record({ type: text })),
});

const repeats = (names: readonly string[]): boolean => names.length > 1 && new Set(names).size < names.length;

/** What waits for a call or a precondition has something on top of it, or it would go on as if that had ended. */
function isWhole({ entry, start, frames }: SavedRun, top: boolean): boolean {
  if (start) return frames.length === 0 && start.resolving !== top;
  if (frames.length === 0) return entry === null;
  return !(top && frames.at(-1)?.waiting === 'call') && !repeats(frames.map(({ block }) => block));
}

export function tasksIn({ active, paused }: Snapshot): readonly SavedTask[] {
  return active ? [...paused, active] : paused;
}

function parse(given: string): unknown {
  try {
    return JSON.parse(given);
  } catch {
    return malformed('its text is not JSON');
  }
}

/** Takes a snapshot or its JSON text. */
export function checkShape(given: unknown): Snapshot {
  const value = typeof given === 'string' ? parse(given) : given;
  if (!isMap(value) || typeof value.version !== 'number') malformed('it has no `version`');
  if (value.version !== VERSION) {
    const message = `The snapshot has version ${value.version}, and this build reads version ${VERSION}. Upgrade skillc.`;
    throw new SnapshotError('unknown_version', message);
  }
  const wrong = snapshot(value);
  if (wrong) malformed(`see \`${wrong.slice(1)}\``);

  const saved = value as unknown as Snapshot;
  const skills: string[] = [];
  for (const { runs } of tasksIn(saved)) {
    for (const each of runs) {
      skills.push(each.skill);
      if (!isWhole(each, each === runs.at(-1))) malformed(`\`${each.skill}\` cannot wait as it does`);
    }
  }
  const lacking = ['project', ...skills].find((scope) => !Object.hasOwn(saved.memory, scope));
  if (lacking !== undefined) malformed(`the memory of \`${lacking}\` is missing`);
  if (repeats(skills) || (skills.length > 0 && saved.phase !== 'open') || (saved.pending && !saved.active)) {
    malformed('its tasks contradict it');
  }
  return saved;
}
