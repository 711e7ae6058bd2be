// Gate, then confirmation, then run: the one way to a tool, for steps, the model and the app.
import type { Caller, Sender } from './events.js';
import { hash } from './hash.js';
import { canonical, copy, type JsonMap, own } from './json.js';
import type { Memory } from './memory.js';
import { Refusal } from './refusal.js';
import { say } from './responses.js';
import type { Call, Ledger, Question, Scene } from './scene.js';
import type { Skill, ToolRules } from './skill.js';

/** A call that may run now, and the memory that it sees. */
export interface Request {
  readonly skill: Skill;
  readonly call: Call;
  readonly memory: Memory;
}

export function rulesOf(skill: Skill, tool: string): ToolRules {
  return own(skill.tools, tool) ?? {};
}

export function gateRefusal({ skill, state }: Scene, tool: string): Refusal | undefined {
  const { requires, gate } = rulesOf(skill, tool);
  if (!requires || requires(state.memory)) return undefined;
  return new Refusal('gate_closed', `\`${tool}\` cannot run until this holds: ${gate}`);
}

export function passGate(scene: Scene, tool: string): void {
  const refusal = gateRefusal(scene, tool);
  if (refusal) throw refusal;
}

/** With the skill, since two skills may each have a tool of one name, or give one tool different memory. */
export function identify(skill: Skill, tool: string, args: JsonMap): string {
  return `[${JSON.stringify(skill.id)},${JSON.stringify(tool)},${canonical(args)}]`;
}

export function prepare({ skill, state }: Scene, tool: string, args: JsonMap, by: Caller): Call {
  const call = identify(skill, tool, args);
  const key = own(state.unsettled, call) ?? hash(`${state.id}${call}${own(state.returned, tool) ?? 0}`);
  return { tool, args, by, key };
}

/** Holds the call. Returns whether it must be confirmed, in which case the question has been put. */
export function hold(scene: Scene<Ledger & Question>, call: Call): boolean {
  const { skill, state, events } = scene;
  const { confirm } = rulesOf(skill, call.tool);
  state.pending = call;
  if (!confirm) return false;
  state.heard = false;
  events.push({ type: 'confirmation_asked', skill: skill.id, tool: call.tool });
  say(scene, confirm.ask);
  return true;
}

export function answer(scene: Scene<Ledger & Question>, { tool }: Call, yes: boolean, by: Sender): void {
  const { skill, state, events } = scene;
  if (yes) passGate(scene, tool);
  events.push({ type: 'confirmation_answered', skill: skill.id, tool, yes, by });
  if (yes) return;
  state.pending = null;
  state.heard = false;
  say(scene, rulesOf(skill, tool).confirm?.denied);
}

export function withdraw({ skill, state, events }: Scene<Ledger & Question>): void {
  if (state.pending) events.push({ type: 'confirmation_withdrawn', skill: skill.id, tool: state.pending.tool });
  state.pending = null;
}

/** `shown` are the arguments as the audit trail may have them. */
export function request({ skill, state, events }: Scene, call: Call, shown = call.args): Request {
  events.push({ type: 'tool_called', skill: skill.id, tool: call.tool, args: copy(shown), by: call.by, key: call.key });
  return { skill, call, memory: state.memory };
}
