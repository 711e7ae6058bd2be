// What the model may do now. Commands are checked against these, and the view offers what passes them.
import { awaited, type Step } from '../machine/plan.js';
import { rulesOf } from '../rules/calls.js';
import { own } from '../rules/json.js';
import type { Entry } from '../rules/memory.js';
import { Refusal } from '../rules/refusal.js';
import { VALIDATOR } from '../rules/set.js';
import type { Passage, Skill } from '../rules/skill.js';
import { type Run, tasksOf, topFrame, topRun } from './state.js';
import { planAt, type Standing, skillOf, waitingStep } from './turn.js';

/** The text now shown: the prose whose markers hold, the block's description, the step's instructions. */
export function shownText(standing: Standing): Passage[] {
  const { state } = standing;
  const run = topRun(state);
  if (!run) return [];
  const shown = skillOf(standing, run).prose?.filter(({ when }) => when?.(state.memory) ?? true) ?? [];
  const frame = run.frames.at(-1);
  if (!frame) return shown;
  const plan = planAt(standing, run, frame);
  const step = plan.step(frame.step);
  return [...shown, ...(plan.description ? [plan.description] : []), ...(step.kind === 'instruct' ? [step] : [])];
}

export function mentions(shown: readonly Passage[], kind: 'tools' | 'blocks' | 'skills', name: string): boolean {
  return shown.some((passage) => passage[kind]?.includes(name));
}

export function mayEnter(skill: Skill, run: Run, shown: readonly Passage[], block: string): boolean {
  return mentions(shown, 'blocks', block) || (run.frames.length === 0 && (skill.openBlocks?.includes(block) ?? false));
}

export function isModelsEntry(skill: Skill, { scope, key, settable }: Entry): boolean {
  return (scope === skill.id || scope === 'project') && (settable || skill.collects.has(key));
}

/** Consent is never early: why the model may not give the entry a value now. */
export function consentRefusal(standing: Standing, skill: Skill, { key }: Entry): Refusal | undefined {
  const { project, state } = standing;
  // A skill that asks for a project entry must not find it answered from a digression, nor a yes given beforehand.
  const asks = (run: Run): boolean => skillOf(standing, run).askOnly.has(key);
  const askOnly =
    skill.askOnly.has(key) || project.consents.has(key) || tasksOf(state).some(({ runs }) => runs.some(asks));
  if (!askOnly) return undefined;

  const step = waitingStep(standing);
  if (!step || !awaited(step).includes(key)) {
    return new Refusal('not_asked', `\`${key}\` can be set only at the step that asks for it. Leave it out for now.`);
  }
  if (step.kind !== 'collect' || topFrame(state)?.heard) return undefined;
  return new Refusal('not_asked', `The user has not answered the question for \`${key}\` yet. Wait for the reply.`);
}

export function existsForModel(skill: Skill, tool: string): boolean {
  const rules = own(skill.tools, tool);
  return rules !== undefined && !rules.hidden && !tool.startsWith(VALIDATOR);
}

/** Whether the model may call the tool here without getting ahead of a step that runs it. */
export function isInOrder(standing: Standing, run: Run, shown: readonly Passage[], tool: string): boolean {
  if (!rulesOf(skillOf(standing, run), tool).step) return true;
  return !toolsAhead(standing, run).has(tool) && (mentions(shown, 'tools', tool) || mayEndStep(standing, run, tool));
}

function mayEndStep(standing: Standing, run: Run, tool: string): boolean {
  const frame = run.frames.at(-1);
  if (!frame) return false;
  const plan = planAt(standing, run, frame);
  const waiting = plan.step(frame.step);
  if (waiting.kind !== 'instruct' || !waiting.needsTool) return false;
  const runners = [...plan.steps.values()].filter((step) => step.kind === 'execute' && step.tool === tool);
  return runners.some(({ step }) => !frame.trail.includes(step));
}

/** These steps and all that they can lead to, also in the skill's blocks that they call or link to. */
export function reachable(standing: Standing, run: Run, from: readonly Step[]): Set<Step> {
  const reached = new Set(from);
  for (const step of reached) {
    const handsOver = (step.kind === 'call' || step.kind === 'link') && step.to === 'block';
    const first = handsOver && planAt(standing, run, { block: step.target }).first;
    for (const next of first ? [first, ...step.next] : step.next) reached.add(next);
  }
  return reached;
}

/** A frame is replaced whenever its block moves, so what was found for the list of frames stays true. */
const ahead = new WeakMap<Run['frames'], ReadonlySet<string>>();

/** The tools of the steps that the running blocks can still reach. */
function toolsAhead(standing: Standing, run: Run): ReadonlySet<string> {
  const known = ahead.get(run.frames);
  if (known) return known;

  const tools = new Set<string>();
  // A block that waits in a `call` is past that step's start: the frame above it says what is left of it.
  const from = run.frames.flatMap((frame) => {
    const step = planAt(standing, run, frame).step(frame.step);
    return frame.waiting === 'call' ? step.next : step;
  });
  for (const step of reachable(standing, run, from)) if (step.kind === 'execute') tools.add(step.tool);
  ahead.set(run.frames, tools);
  return tools;
}
