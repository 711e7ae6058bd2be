// What the view offers the model: all that its commands would be accepted for.
import { isBinding } from '../machine/commands.js';
import { gateRefusal } from '../rules/calls.js';
import { copy, type Json } from '../rules/json.js';
import type { Entry } from '../rules/memory.js';
import { schemaOf } from '../rules/schema.js';
import type { Passage, Skill } from '../rules/skill.js';
import { writeRefusal } from '../rules/writes.js';
import type { Command } from './commands.js';
import { consentRefusal, existsForModel, isInOrder, isModelsEntry, mayEnter, mentions } from './permissions.js';
import { holds, type Run, topFrame } from './state.js';
import { startRefusal } from './tasks.js';
import { activeSkill, planAt, type Standing, waitingStep } from './turn.js';
import type { View, Writable } from './view.js';

/** Shows what the model may see of an entry's value. */
export type Show = (entry: Entry) => Json;

export function tools(standing: Standing, run: Run, skill: Skill, shown: readonly Passage[]): View['tools'] {
  const scene = { skill, state: standing.state, events: [] };
  return Object.entries(skill.tools ?? {})
    .filter(
      ([name]) => existsForModel(skill, name) && !gateRefusal(scene, name) && isInOrder(standing, run, shown, name),
    )
    .map(([name, { description = '', parameters }]) => ({
      name,
      description,
      parameters: copy(parameters) ?? { type: 'object', properties: {}, additionalProperties: {} },
    }));
}

type SkillOffer = View['skills'][number];

/** Made once and frozen, since every view of a large project lists nearly all of them. */
const skillOffers = new WeakMap<object, readonly { skill: Skill; offer: SkillOffer; always: boolean }[]>();

function offerOf({ id: name, description, start, openBlocks = [] }: Skill): SkillOffer {
  const choice = start !== undefined && openBlocks.length > 1;
  return Object.freeze({ name, description, ...(choice && { blocks: Object.freeze([...openBlocks]) }) });
}

export function skills(standing: Standing, shown: readonly Passage[]): View['skills'] {
  const { project, state } = standing;
  const all =
    skillOffers.get(project.skills) ??
    Array.from(project.skills.values(), (skill) => ({
      skill,
      offer: offerOf(skill),
      always: !skill.hidden && !skill.disabled && !skill.requires,
    }));
  skillOffers.set(project.skills, all);

  const active = state.active?.runs.map((run) => run.skill) ?? [];
  const isOpen = (skill: Skill): boolean =>
    state.paused.some((task) => holds(task, skill.id)) ||
    ((!skill.hidden || mentions(shown, 'skills', skill.id)) && !startRefusal(standing, skill));
  return all
    .filter(({ skill, offer, always }) => (always || isOpen(skill)) && !active.includes(offer.name))
    .map(({ offer }) => offer);
}

export function blocks(
  standing: Standing,
  run: Run,
  skill: Skill,
  shown: readonly Passage[],
  word: (passage: Passage) => string,
): View['blocks'] {
  const named = new Set([...shown.flatMap((passage) => passage.blocks ?? []), ...(skill.openBlocks ?? [])]);
  return [...named]
    .filter((block) => mayEnter(skill, run, shown, block) && !run.frames.some((frame) => frame.block === block))
    .map((block) => {
      const { description } = planAt(standing, run, { block });
      return { name: block, description: description ? word(description) : '' };
    });
}

export function writable(standing: Standing, skill: Skill, show: Show): Writable[] {
  const { project, state } = standing;
  const step = waitingStep(standing);
  const allowed = (entry: Entry): boolean =>
    isModelsEntry(skill, entry) &&
    !writeRefusal(state.memory, entry, skill.id) &&
    !consentRefusal(standing, skill, entry);
  return [...skill.scope.byKey.values(), ...project.shared.memory.byKey.values()].filter(allowed).map((entry) => ({
    name: entry.scope === skill.id && skill.find(entry.name) === entry ? entry.name : entry.key,
    description:
      (step?.kind === 'collect' && step.entry === entry.key && step.description) || (entry.description ?? ''),
    schema: copy(schemaOf(entry)),
    value: show(entry),
  }));
}

export function commands(
  standing: Standing,
  offers: Pick<View, 'tools' | 'skills' | 'blocks' | 'writable'>,
): View['commands'] {
  const { state } = standing;
  const skill = activeSkill(standing);
  const frame = topFrame(state);
  const step = waitingStep(standing);
  const applies: Record<Command['type'], unknown> = {
    activate: offers.skills.length,
    enter: offers.blocks.length,
    set: offers.writable.length,
    call: offers.tools.length,
    confirm: state.pending ? state.heard : frame?.waiting === 'confirm' && frame.heard,
    advance: step?.kind === 'instruct' && !isBinding(step),
    retry: frame?.waiting === 'failed' || (frame?.waiting === 'declined' && frame.heard),
    complete: skill && !frame && (skill.completeWhen?.(state.memory) ?? true),
    cancel: skill ?? state.paused.length,
  };
  return (Object.keys(applies) as Command['type'][]).filter((type) => applies[type]);
}
