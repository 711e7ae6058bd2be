import { afterSet, findCorrection, overwritten } from '../machine/corrections.js';
import { awaited } from '../machine/plan.js';
import type { Sender } from '../rules/events.js';
import type { JsonMap } from '../rules/json.js';
import { type Entry, type Write, withScopes } from '../rules/memory.js';
import { refuse } from '../rules/refusal.js';
import { fireTriggers } from '../rules/responses.js';
import { checkValues, hasValidator, validate, type Work } from '../rules/set.js';
import type { Skill } from '../rules/skill.js';
import { changes, write } from '../rules/writes.js';
import { consentRefusal, isModelsEntry } from './permissions.js';
import { findEntry, type Project, scopesOf, scopesWritten } from './project.js';
import { withdrawQuestion } from './questions.js';
import { tasksOf, topFrame, topRun } from './state.js';
import { stepBlock } from './stepper.js';
import { planAt, type Standing, sceneOf, skillOf, type Turn, waitingStep } from './turn.js';

/** A `set` that every rule allows, but for its validators. */
export interface CheckedSet {
  /** The skill that it is sent in. Only the app can do without one. */
  readonly skill: Skill | undefined;
  readonly by: Sender;
  /** Without those that change nothing. */
  readonly writes: readonly Write[];
  readonly correction: number | undefined;
}

export function checkSet(standing: Standing, skill: Skill | undefined, values: JsonMap, by: Sender): CheckedSet {
  const { project, state } = standing;
  const model =
    by === 'model' ? (skill ?? refuse('not_writable', 'No skill is active. Activate one first.')) : undefined;
  const permit = (entry: Entry): void => {
    if (model && !isModelsEntry(model, entry))
      refuse('not_writable', `\`${entry.key}\` is not yours to set. Leave it out.`);
  };

  const given = checkValues((key) => findEntry(project, skill, key), values, permit);
  const writes = given.filter(({ entry, value }) => changes(state.memory, entry, value, model?.id ?? null));
  for (const { entry, value } of writes) {
    const refusal = model && value !== null && consentRefusal(standing, model, entry);
    if (refusal) throw refusal;
  }
  return { skill, by, writes, correction: correctionFor(standing, overwritten(state.memory, writes)) };
}

/** Every running block has a say, but only the innermost can go back. */
function correctionFor(standing: Standing, keys: readonly string[]): number | undefined {
  if (keys.length === 0) return undefined;
  const step = waitingStep(standing);
  const waitsFor = step ? awaited(step) : [];
  const innermost = topFrame(standing.state);
  let correction: number | undefined;
  for (const run of tasksOf(standing.state).flatMap(({ runs }) => runs)) {
    for (const frame of run.frames) {
      const found = findCorrection(planAt(standing, run, frame), frame, keys, waitsFor, frame === innermost);
      correction ??= found;
    }
  }
  return correction;
}

/** Whose validator a `set` in this skill runs. A skill without that of a project entry must not be a way around it. */
export function validatingSkill(project: Project, skill: Skill | undefined, entry: Entry): Skill | undefined {
  if (skill && hasValidator(skill, entry)) return skill;
  const owner = project.skills.get(project.validators.get(entry.key) ?? entry.scope);
  return owner && hasValidator(owner, entry) ? owner : undefined;
}

/** Writes the values and runs their validators. */
export function* applySet(turn: Turn, { skill, by, writes }: CheckedSet): Work {
  const { project, state, events } = turn;
  state.memory = withScopes(state.memory, scopesWritten(project, writes));
  write({ skill, state, events }, writes, by);
  for (const written of writes) {
    const owner = validatingSkill(project, skill, written.entry);
    if (!owner) continue;
    state.memory = withScopes(state.memory, scopesOf(project, owner));
    yield* validate(sceneOf(turn, owner), written);
  }
}

/** A `set` in a running conversation. `returning` is for a task that is being resumed with it. */
export function* set(turn: Turn, checked: CheckedSet, returning = false): Work {
  if (checked.writes.length === 0 && !returning) return;
  withdrawQuestion(turn);
  yield* applySet(turn, checked);

  const run = topRun(turn.state);
  if (run?.frames.length) stepBlock(turn, run, (scene) => afterSet(scene, checked.correction, returning));
  else if (run) run.holding = fireTriggers(sceneOf(turn, skillOf(turn, run)), run.holding);
}
