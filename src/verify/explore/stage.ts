// The generated project, wired so that it can run on memory that is not decided yet. Each condition and each look
// at a value goes to the trace under way. Steps, gates, permissions and corrections stay the runtime's own.
import type { AnyStateMachine } from 'xstate';
import { planOf } from '../../../templates/runtime/machine/plan.js';
import type { Json } from '../../../templates/runtime/rules/json.js';
import { type Entry, type Memory, type Scope, scope } from '../../../templates/runtime/rules/memory.js';
import { VALIDATOR } from '../../../templates/runtime/rules/set.js';
import { defineSkill, type Passage, type Predicate, type Skill } from '../../../templates/runtime/rules/skill.js';
import type { Project } from '../../../templates/runtime/session/project.js';

/** Stands in memory for a value that is known only as a set. To the runtime it is set, and equal to no other. */
export const OPEN = '\0open';

/** An entry of every skill. Its validator marks the moment at which the values of a command are written. */
export const VALUES = '\0values';

/** A skill that does nothing but lie on top of another. */
export const STAND_IN = '\0stand-in';

export interface Oracle {
  readonly holds: (skill: string, predicate: Predicate, memory: Memory) => boolean;
  /** `exact` if it matters whether a write would change anything. */
  readonly reveal: (entry: Entry, against: Json | undefined, exact: boolean) => Json;
  readonly isFree: (skill: string) => boolean;
  readonly hears: (response: string) => boolean;
  readonly reads: (passage: Passage) => boolean;
}

export interface Stage {
  readonly project: Project;
  oracle: Oracle | undefined;
}

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };
type Guard = (args: { context: { memory: Memory } }) => boolean;

const RUNTIME_GUARDS = ['done', 'talking', 'ready'];

/** Takes over the project, which must not be used for anything else. */
export function createStage(loaded: Project): Stage {
  const standIn = defineSkill(loaded.shared, { id: STAND_IN, name: '', description: '' });
  const skills = new Map([...loaded.skills, [STAND_IN, standIn]]);
  const stage: Stage = { project: { ...loaded, skills, hasPii: false }, oracle: undefined };
  const oracle = (): Oracle => stage.oracle as Oracle;

  const watch = ({ byKey }: Scope, foreign: boolean): void => {
    for (const entry of byKey.values()) {
      const exact = foreign || entry.writeOnce === true || entry.writableBy !== undefined;
      (entry as Mutable<Entry>).reveal = (stored, against) =>
        stored === OPEN ? oracle().reveal(entry, against, exact) : stored;
    }
  };
  watch(loaded.shared.memory, false);
  for (const skill of loaded.skills.values()) {
    watch(skill.scope, false);
    for (const borrowed of skill.borrowed ?? []) watch(borrowed, true);
    wireSkill(skill, oracle);
    for (const machine of Object.values(loaded.machines[skill.id] ?? {})) wireMachine(skill.id, machine, oracle);
  }
  return stage;
}

function wireSkill(skill: Mutable<Skill>, oracle: () => Oracle): void {
  const wire = <Key extends string>(
    holder: { [key in Key]?: Predicate } | undefined,
    key: Key,
    matters = (): boolean => true,
  ): void => {
    const predicate = holder?.[key];
    if (holder && predicate) holder[key] = (memory) => matters() && oracle().holds(skill.id, predicate, memory);
  };
  wire(skill, 'requires');
  const { requires } = skill;
  skill.requires = (memory) => oracle().isFree(skill.id) && (requires?.(memory) ?? true);
  wire(skill, 'completeWhen');
  wire(skill.precondition, 'satisfied');
  // A trigger only says its response, and a marker only admits what its text refers to.
  for (const trigger of skill.triggers ?? []) wire(trigger, 'when', () => oracle().hears(trigger.response));
  for (const passage of skill.prose ?? []) wire(passage, 'when', () => oracle().reads(passage));

  const tools = Object.entries(skill.tools ?? {});
  for (const [, rules] of tools) wire(rules, 'requires');

  // A confirmation must have something to read out, so its question is worded. Of any other response it matters only
  // whether some variant applies, and what the variants read out, which can outdate an open question.
  const responses = Object.entries(skill.responses ?? {}).map(([name, variants]) => {
    if (tools.some(([, { confirm }]) => confirm?.ask === name)) {
      for (const variant of variants) wire(variant, 'when');
      return [name, variants];
    }
    const applies: Predicate = (memory) => variants.some(({ when }) => when?.(memory));
    const blank = variants.some(({ when }) => !when) ? { text: '' } : { text: '', when: applies };
    wire(blank, 'when', () => oracle().hears(name));
    return [name, [...variants.map(({ text }) => ({ text, when: () => false })), blank]];
  });
  skill.responses = Object.fromEntries(responses);
  skill.pii = [];
  // Arguments are taken to fit.
  const unsigned = tools.map(([name, { parameters: _, ...rules }]) => [name, rules]);
  skill.tools = Object.fromEntries([...unsigned, [VALIDATOR + VALUES, {}]]);

  const marker = scope(skill.id, { [VALUES]: { type: 'bool', settable: true } }).byName.get(VALUES) as Entry;
  (skill.scope.byName as Map<string, Entry>).set(VALUES, marker);
}

function wireMachine(skill: string, machine: AnyStateMachine, oracle: () => Oracle): void {
  const guards = machine.implementations.guards as unknown as Record<string, Guard>;
  for (const [name, guard] of Object.entries(guards)) {
    if (RUNTIME_GUARDS.includes(name)) continue;
    const predicate: Predicate = (memory) => guard({ context: { memory } });
    guards[name] = ({ context }) => oracle().holds(skill, predicate, context.memory);
  }
  // What a step needs to be set, and what can correct it, are stated apart from its arguments.
  for (const step of planOf(machine).steps.values()) Reflect.deleteProperty(step, 'args');
}
