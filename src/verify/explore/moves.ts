// Everything that the model, the user and the app can do next. The runtime refuses what does not apply.
import type { JsonMap } from '../../../templates/runtime/rules/json.js';
import { VALIDATOR, validate, type Work } from '../../../templates/runtime/rules/set.js';
import type { Passage } from '../../../templates/runtime/rules/skill.js';
import type { Command } from '../../../templates/runtime/session/commands.js';
import type { Input } from '../../../templates/runtime/session/perform.js';
import { shownText } from '../../../templates/runtime/session/permissions.js';
import { withdrawQuestion } from '../../../templates/runtime/session/questions.js';
import { holds, type Run, type State, type Task, tasksOf, topRun } from '../../../templates/runtime/session/state.js';
import { push, setAside } from '../../../templates/runtime/session/tasks.js';
import { sceneOf, skillOf } from '../../../templates/runtime/session/turn.js';
import { type Entry, keyOf, openBlocks, type Skill } from '../../ir/index.js';
import { writeFromAway } from './away.js';
import { LABEL } from './cast.js';
import { othersAt } from './others.js';
import { STAND_IN, VALUES } from './stage.js';
import { DEAD_END, type Trace } from './trace.js';
import type { Sending } from './values.js';
import { runtimeEntry, sourceOf, type World } from './world.js';

export interface Move {
  /** Without one, the runtime goes on from where it stands. */
  readonly input?: Input;
  readonly prepare?: (trace: Trace) => void;
  /** Comes before the input. */
  readonly work?: (trace: Trace) => Work;
  /** For `values` that are written at once, in a skill that is already running. */
  readonly sending?: Sending;
  /** A skill that is taken to lie under the subject, for this move. */
  readonly under?: string;
}

const ANY: JsonMap = { [VALUES]: true };
const byModel = (command: Command): Move => ({ input: { command, by: 'model' } });

/** A command for which it matters whether the text now shown mentions the name. */
function mentioning(kind: 'tools' | 'blocks' | 'skills', name: string, command: Command): Move {
  const reads = (passage: Passage): boolean => passage[kind]?.includes(name) ?? false;
  return { ...byModel(command), prepare: (trace) => Object.assign(trace, { reads }) };
}

/** The text decides only about a step tool. */
function callOf({ project }: World, top: Run, tool: string): Move {
  const command = { type: 'call', tool } as const;
  return project.skills.get(top.skill)?.tools?.[tool]?.step ? mentioning('tools', tool, command) : byModel(command);
}

export function movesAt(world: World, state: State): Move[] {
  if (state.phase === 'new') return [{ input: 'start' }];
  const task = tasksOf(state).find((each) => holds(each, world.cast.subject.id));
  if (!task && !leadsIn(world, state)) return [...openings(world), ...leadIns(world)];
  const top = topRun(state);
  return [
    { input: 'message' },
    ...(top ? ownMoves(world, state, top) : []),
    ...tasksOf(state).flatMap((each) => each.runs.flatMap((run) => valuesFor(run, run === top, each === state.active))),
    ...world.cast.buttons.map(({ entry, value }): Move => {
      // A value that the entry has already does nothing.
      const prepare = (trace: Trace): void => {
        if (trace.decide(world.space.equal(world.space.slot(keyOf(entry)), value))) throw DEAD_END;
      };
      return { input: { command: { type: 'set', values: { [keyOf(entry)]: value } }, by: 'app' }, prepare };
    }),
    ...(task && !world.detours ? assumedMoves(world, state, task) : []),
  ];
}

function starts(skill: Skill): Command[] {
  const blocks = skill.start === undefined ? [] : openBlocks(skill).filter((block) => block !== skill.start);
  const command = { type: 'activate', skill: skill.id, values: ANY } as const;
  return [command, ...blocks.map((block) => ({ ...command, block }))];
}

/**
 * The run starts from any memory, which covers whatever came before it, its resolver included. The app stands in for
 * whatever starts a hidden skill: a `call` gives no values, and a reference gives the model's.
 */
function openings({ cast: { subject }, facts, project, under }: World): Move[] {
  const isOnlyAtStart = project.lifecycle?.session_start === subject.id && under.size === 0;
  if (isOnlyAtStart) return [];
  const plain = { type: 'activate', skill: subject.id } as const;
  const commands =
    !subject.hidden || subject.precondition || facts.relations.isReferred(subject) ? starts(subject) : [plain];
  const label = subject.lifecycle === 'continue_interrupted' && project.skills.get(subject.id)?.find(LABEL);
  if (label)
    for (const { name } of facts.project.skills.values()) commands.push({ ...plain, values: { [label.key]: name } });
  const prepare = ({ turn }: Trace): void => {
    if (skillOf(turn, { skill: subject.id }).precondition?.satisfied(turn.state.memory) === false) throw DEAD_END;
  };
  return commands.map((command) => ({ input: { command, by: subject.hidden ? 'app' : 'model' }, prepare }));
}

/** What a skill does from under a hidden subject shows only in a conversation that comes through it. */
function leadIns({ cast: { subject, guests }, under, detours }: World): Move[] {
  const leaders = detours && subject.hidden ? guests.filter(({ id }) => under.has(id)) : [];
  return leaders.flatMap(starts).map(byModel);
}

/** Whether such a skill is on its way to the subject. */
export function leadsIn({ cast, under, detours }: World, { active, paused }: State): boolean {
  return detours && cast.subject.hidden && paused.length === 0 && under.has(active?.runs[0]?.skill ?? '');
}

function ownMoves(world: World, state: State, top: Run): Move[] {
  const { subject, guests } = world.cast;
  const cancel = top.skill === subject.id ? [] : [byModel({ type: 'cancel' })];
  if (top.skill === STAND_IN) return cancel;
  const { tools, blocks } = sourceOf(world, top.skill);
  const idle = guests.filter(({ id }) => !tasksOf(state).some((task) => holds(task, id)));
  return [
    ...[...tools.keys()].map((tool) => callOf(world, top, tool)),
    ...[...blocks.keys()].map((block) => mentioning('blocks', block, { type: 'enter', block })),
    ...[true, false].map((yes) => byModel({ type: 'confirm', yes })),
    ...(['advance', 'retry', 'complete'] as const).map((type) => byModel({ type })),
    ...cancel,
    ...idle.flatMap((skill) => starts(skill).map((command) => mentioning('skills', skill.id, command))),
  ];
}

/** `activate` writes values in any skill of a task, and resumes the task if it is paused. */
function valuesFor({ skill, start }: Pick<Run, 'skill' | 'start'>, isTop: boolean, isActive: boolean): Move[] {
  if (skill === STAND_IN) return [];
  const command: Command = isTop ? { type: 'set', values: ANY } : { type: 'activate', skill, values: ANY };
  if (!start) return [{ ...byModel(command), sending: { mustChange: isActive } }];
  // These are kept until the skill starts, and `ANY` once stands for all that can be sent by then.
  return [byModel(start.sets.length > 0 ? { type: 'activate', skill } : command)];
}

/** A `set` in another skill can run a validator that a rule is about, for an entry that is not the owner's alone. */
function validations(world: World, others: readonly Skill[]): Move[] {
  const { cast, facts, named, space } = world;
  const isShared = (owner: Skill, entry: Entry): boolean =>
    others.some((other) => {
      const { model, awaited } = facts.writers.of(other);
      return awaited.has(entry) || (model.has(entry) && facts.validators.ownerOf(other, entry) === owner);
    });
  return [...cast.skills].flatMap((owner) =>
    facts.validators
      .entriesOf(owner)
      .filter((entry) => named.has(VALIDATOR + entry.name) && isShared(owner, entry))
      .map((entry) => ({
        prepare: writeFromAway,
        work: ({ turn }: Trace) =>
          validate(sceneOf(turn, skillOf(turn, { skill: owner.id })), {
            entry: runtimeEntry(world, space.slot(keyOf(entry))),
            value: true,
          }),
      })),
  );
}

function assumedMoves(world: World, state: State, task: Task): Move[] {
  const { cast, facts } = world;
  const { away } = othersAt(world, state);
  const isActive = task === state.active;
  const fromUnder = cast.callers
    .filter(({ id }) => !holds(task, id))
    .flatMap(({ id }) =>
      valuesFor({ skill: id, start: null }, false, isActive).map((move) => ({ ...move, under: id })),
    );
  if (!isActive || holds(task, STAND_IN))
    return [...fromUnder, { prepare: writeFromAway }, ...validations(world, away)];
  if (away.length === 0) return fromUnder;

  const leave = (goAway: (trace: Trace) => void): Move => ({
    prepare: (trace) => {
      withdrawQuestion(trace.turn);
      goAway(trace);
      writeFromAway(trace);
    },
  });
  const pause = leave(({ turn }) => setAside(turn));
  const cover = leave((trace) => {
    trace.reads = ({ skills = [] }) => skills.length > 0;
    if (!shownText(trace.turn).some(trace.reads)) throw DEAD_END;
    push(trace.turn, skillOf(trace.turn, { skill: STAND_IN }));
  });
  const refers = facts.relations.refersTo(sourceOf(world, (topRun(state) as Run).skill)).length > 0;
  return [...fromUnder, pause, ...(refers ? [cover] : [])];
}
