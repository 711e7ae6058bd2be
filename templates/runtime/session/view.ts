import { isBinding } from '../machine/commands.js';
import type { Waiting } from '../machine/context.js';
import { gateRefusal } from '../rules/calls.js';
import { copy, type Json } from '../rules/json.js';
import { MASK, mask, secretsOf } from '../rules/mask.js';
import { type Entry, read } from '../rules/memory.js';
import { fill, spell } from '../rules/responses.js';
import { type Schema, schemaOf } from '../rules/schema.js';
import type { Passage, Skill } from '../rules/skill.js';
import { writeRefusal } from '../rules/writes.js';
import type { Command } from './commands.js';
import { piiOf } from './perform.js';
import {
  consentRefusal,
  existsForModel,
  isInOrder,
  isModelsEntry,
  mayEnter,
  mentions,
  shownText,
} from './permissions.js';
import { holds, type Run, topFrame, topRun } from './state.js';
import { startRefusal } from './tasks.js';
import { activeSkill, planAt, type Standing, waitingStep } from './turn.js';
import { describeWait } from './waits.js';

export interface Offer<Name = string> {
  readonly name: Name;
  readonly description: string;
}

export interface Writable extends Offer {
  /** JSON Schema. `null` clears any entry. */
  readonly schema: Schema;
  /** `[set]` for a `pii` value. */
  readonly value: Json;
}

/** Where the conversation stands, and all that the model may see and do. */
export interface View<SkillId = string, BlockId = string> {
  readonly skill: SkillId | null;
  readonly block: BlockId | null;
  readonly step: string | null;
  readonly waiting: Exclude<Waiting, 'tool' | 'call'> | 'idle' | 'prose' | 'ended';
  readonly instructions: string;
  /** The types of the commands that the model may send now. */
  readonly commands: readonly Command['type'][];
  readonly tools: readonly (Offer & { readonly parameters: Schema })[];
  /** `blocks` are those that a fully controlled skill can be started in, where there is a choice. */
  readonly skills: readonly (Offer<SkillId> & { readonly blocks?: readonly BlockId[] })[];
  readonly blocks: readonly Offer<BlockId>[];
  readonly writable: readonly Writable[];
  readonly paused: readonly SkillId[];
}

/** Shows what the model may see of an entry's value. */
type Show = (entry: Entry) => Json;

export function view(standing: Standing): View {
  const { project, state } = standing;
  const run = topRun(state);
  const frame = topFrame(state);
  const skill = activeSkill(standing);
  const shown = shownText(standing);
  const secrets = secretsOf(piiOf(project, state.memory), [state.memory]);
  const show: Show = (entry) => {
    const value = read(state.memory, entry);
    return entry.pii && value !== null ? MASK : mask(value, secrets);
  };
  const word = ({ text }: Passage): string => fill(skill as Skill, text, (entry) => spell(show(entry) ?? '[not set]'));

  const inSkill = state.pending ? 'confirm' : ((frame?.waiting as View['waiting'] | undefined) ?? 'prose');
  const offers = {
    tools: run && skill ? tools(standing, run, skill, shown) : [],
    skills: state.phase === 'open' ? skills(standing, shown) : [],
    blocks: run && skill ? blocks(standing, run, skill, shown, word) : [],
    writable: skill ? writable(standing, skill, show) : [],
  };
  return {
    skill: run?.skill ?? null,
    block: frame?.block ?? null,
    step: frame?.step ?? null,
    waiting: state.phase === 'ended' ? 'ended' : run ? inSkill : 'idle',
    instructions: [...shown.map(word), describeWait(standing)].filter(Boolean).join('\n\n'),
    commands: commands(standing, offers),
    ...offers,
    paused: state.paused.map(({ runs }) => (runs.at(-1) as Run).skill),
  };
}

function tools(standing: Standing, run: Run, skill: Skill, shown: readonly Passage[]): View['tools'] {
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

function skills(standing: Standing, shown: readonly Passage[]): View['skills'] {
  const { project, state } = standing;
  const offered = (skill: Skill): boolean => {
    if (holds(state.active, skill.id)) return false;
    if (state.paused.some((task) => holds(task, skill.id))) return true;
    return (!skill.hidden || mentions(shown, 'skills', skill.id)) && !startRefusal(standing, skill);
  };
  return [...project.skills.values()]
    .filter(offered)
    .map(({ id: name, description, start, openBlocks = [] }) =>
      start !== undefined && openBlocks.length > 1
        ? { name, description, blocks: [...openBlocks] }
        : { name, description },
    );
}

function blocks(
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

function writable(standing: Standing, skill: Skill, show: Show): Writable[] {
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

function commands(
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
