import type { Waiting } from '../machine/context.js';
import type { Json } from '../rules/json.js';
import { MASK, mask, secretsOf } from '../rules/mask.js';
import { read } from '../rules/memory.js';
import { fill, spell } from '../rules/responses.js';
import type { Schema } from '../rules/schema.js';
import type { Passage, Skill } from '../rules/skill.js';
import type { Command } from './commands.js';
import { blocks, commands, type Show, skills, tools, writable } from './offers.js';
import { piiOf } from './perform.js';
import { shownText } from './permissions.js';
import { type Run, topFrame, topRun } from './state.js';
import { activeSkill, type Standing } from './turn.js';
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
export interface View<SkillId = string, BlockId = string, ToolId = string> {
  readonly skill: SkillId | null;
  readonly block: BlockId | null;
  readonly step: string | null;
  readonly waiting: Exclude<Waiting, 'tool' | 'call'> | 'idle' | 'prose' | 'ended';
  readonly instructions: string;
  /** The types of the commands that the model may send now. */
  readonly commands: readonly Command['type'][];
  readonly tools: readonly (Offer<ToolId> & { readonly parameters: Schema })[];
  /** `blocks` are those that a fully controlled skill can be started in, where there is a choice. */
  readonly skills: readonly (Offer<SkillId> & { readonly blocks?: readonly BlockId[] })[];
  readonly blocks: readonly Offer<BlockId>[];
  readonly writable: readonly Writable[];
  readonly paused: readonly SkillId[];
}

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
