// The skills that really run while a rule is checked. The others are reduced to what they can write: see `away.ts`.
import { type Condition, type Entry, type Project, type Skill, stepsOf, type Write } from '../../ir/index.js';
import { closure, type Relations } from '../relations.js';
import { canBeSilent } from '../rule.js';
import type { Validators } from '../validators.js';
import { Tests } from '../values/tests.js';
import type { Writers } from '../writers.js';

/** The entry in which `continue_interrupted` is given the name of the paused skill. */
export const LABEL = 'interrupted_task_name';

export interface Facts {
  readonly project: Project;
  readonly relations: Relations;
  readonly writers: Writers;
  readonly validators: Validators;
}

export interface Cast {
  readonly subject: Skill;
  /** The skills that the model activates. */
  readonly guests: readonly Skill[];
  /** The skills that can lie under the subject, and in whose name the model can write what it cannot in the subject's. */
  readonly callers: readonly Skill[];
  /** All skills of which a condition can be read. */
  readonly skills: ReadonlySet<Skill>;
  readonly buttons: readonly Write[];
  readonly entries: ReadonlySet<Entry>;
  readonly tests: Tests;
}

/** The skills that text in the run refers to. */
export function referredIn({ relations }: Facts, subject: Skill): Skill[] {
  return [...new Set([...relations.within(subject)].flatMap(relations.refersTo))].filter((it) => it !== subject);
}

/** Those of them that can lead to the tool. Any other does no more than a pause would. */
export function guestsFor(facts: Facts, subject: Skill, tool: string): Skill[] {
  const { relations } = facts;
  const onward = (skill: Skill): Skill[] => relations.next(skill).filter((other) => other !== subject);
  return referredIn(facts, subject).filter((skill) =>
    [...closure([skill], onward)].some(({ tools }) => tools.has(tool)),
  );
}

/** For finding a real conversation: the skills that the subject refers to, and those that write what it reads. */
export function detourGuests({ project, relations, writers }: Facts, { subject, entries, tests }: Cast): Skill[] {
  const isAsked = (entry: Entry): boolean => {
    const { truth, equals, orders, partners } = tests.of(entry);
    return truth || equals.size + orders.size + partners.size > (entry.writeOnce && entry.initial !== null ? 2 : 1);
  };
  const others = [...project.skills.values()].filter((skill) => skill !== subject && !skill.disabled);
  const writing = (test: (entry: Entry) => boolean): Skill[] =>
    others.filter((skill) => {
      const { model, tools, literals } = writers.of(skill);
      const written = [...model, ...[...tools.values()].flat(), ...literals.map(({ entry }) => entry)];
      return written.some((entry) => entries.has(entry) && test(entry));
    });
  const helpers = [writing(isAsked), writing(() => true), others].find(({ length }) => length > 0) ?? [];
  const reached = helpers.flatMap((skill) => (skill.hidden ? [skill, ...relations.under(skill)] : skill));
  return [...new Set([...reached, ...relations.refersTo(subject)])].filter((skill) => skill !== subject);
}

/** `extra` are skills that start by themselves, and `conditions` those of the rules. */
export function castOf(
  facts: Facts,
  subject: Skill,
  guests: readonly Skill[],
  conditions: readonly Condition[],
  extra: readonly Skill[] = [],
): Cast {
  const { project, relations, writers, validators } = facts;
  const running = closure([subject, ...guests, ...extra], relations.handsTo);
  const read = new Set([
    ...project.entries.values(),
    ...[...running].flatMap((skill) => [...skill.entries.values(), ...skill.foreignEntries]),
    ...conditions.flatMap(({ reads }) => reads),
  ]);

  const own = writers.of(subject);
  const isNew = (entry: Entry): boolean =>
    read.has(entry) && (!own.model.has(entry) || validators.ownerOf(subject, entry) === subject);
  const callers = relations
    .under(subject)
    .filter((skill) => validators.entriesOf(skill).length > 0 || [...writers.of(skill).model].some(isNew));

  const given = [...project.entries.values(), ...writers.buttons.map(({ entry }) => entry)];
  const skills = new Set([...running, ...callers, ...given.flatMap((it) => validators.ownerOf(undefined, it) ?? [])]);
  const entries = new Set([...read, ...[...skills].flatMap((it) => [...it.entries.values(), ...it.foreignEntries])]);
  // All that a button for any other entry does is to withdraw an open question, so one stands for them all.
  const idle = writers.buttons.find(({ entry }) => !entries.has(entry));
  const buttons = writers.buttons.filter((button) => button === idle || entries.has(button.entry));
  if (idle) entries.add(idle.entry);

  const tests = new Tests();
  for (const { expression, reads } of [...[...skills].flatMap(conditionsOf), ...conditions]) {
    tests.add(expression);
    for (const entry of reads) entries.add(entry);
  }
  for (const { entry, value } of [...buttons, ...[...skills].flatMap((skill) => writers.of(skill).literals)]) {
    tests.of(entry).equals.add(value);
  }
  // Whether the runtime may write this turns on whether it holds that very name already.
  const label = [...skills].some((it) => it.lifecycle === 'continue_interrupted') && project.entries.get(LABEL);
  if (label) for (const { name } of project.skills.values()) tests.of(label).equals.add(name);
  return { subject, guests, callers, skills, buttons, entries, tests };
}

function conditionsOf(skill: Skill): Condition[] {
  const { requires, precondition, completeWhen, triggers, prose, tools, responses } = skill;
  const questions = [...tools.values()].flatMap(
    ({ confirmation }) => responses.get(confirmation?.ask?.name ?? '') ?? [],
  );
  return [
    requires,
    precondition?.satisfiedWhen,
    completeWhen,
    ...[...triggers, ...prose].map(({ when }) => when),
    ...[...tools.values()].map((tool) => tool.requires),
    ...[...questions, ...[...responses.values()].filter(canBeSilent)].flatMap(({ variants }) =>
      variants.map(({ condition }) => condition),
    ),
    ...stepsOf(skill).flatMap((step) => [
      step.kind === 'instructions' ? step.completeWhen : undefined,
      ...step.next.map(({ condition }) => condition),
    ]),
  ].filter((condition) => condition !== undefined);
}
