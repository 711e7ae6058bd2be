// Tool calls by the model and the app.

import { answer, hold, passGate, prepare, request, rulesOf } from '../rules/calls.js';
import type { Caller, Sender } from '../rules/events.js';
import { type JsonMap, own, same } from '../rules/json.js';
import { read } from '../rules/memory.js';
import { settle } from '../rules/outcome.js';
import { refuse } from '../rules/refusal.js';
import { entriesIn, fireTriggers, variantOf } from '../rules/responses.js';
import type { Call, Scene } from '../rules/scene.js';
import { mismatch } from '../rules/schema.js';
import type { Work } from '../rules/set.js';
import type { Skill } from '../rules/skill.js';
import { existsForModel, isInOrder, shownText } from './permissions.js';
import { recheckStep, withdrawQuestion } from './questions.js';
import type { Run } from './state.js';
import { sceneOf, skillOf, type Turn } from './turn.js';

export function* call(turn: Turn, run: Run, tool: string, args: JsonMap, by: Sender): Work {
  const skill = skillOf(turn, run);
  const scene = sceneOf(turn, skill);
  const byModel = by === 'model';
  if (byModel ? !existsForModel(skill, tool) : !own(skill.tools, tool)) {
    refuse('not_available', `\`${skill.id}\` has no tool \`${tool}\`. Call only the tools that are offered.`);
  }
  if (byModel && !isInOrder(turn, run, shownText(turn), tool)) {
    refuse('out_of_order', `\`${tool}\` is run by a step, in its turn. Go on with what is asked of you now.`);
  }
  passGate(scene, tool);

  const { confirm } = rulesOf(skill, tool);
  const problem = argumentsProblem(skill, tool, args, by);
  if (problem) refuse('invalid_value', problem);
  if (byModel && confirm?.ask !== undefined) checkQuestion(scene, confirm.ask, args);

  withdrawQuestion(turn);
  const prepared = prepare(scene, tool, args, by);
  if (!hold(scene, prepared)) yield* runHeld(turn, run, prepared);
}

/** A signature binds everyone. What only the steps imply of a tool binds just the model. */
export function argumentsProblem(skill: Skill, tool: string, args: JsonMap, by: Caller): string | undefined {
  const { parameters, signed } = rulesOf(skill, tool);
  return parameters && (signed || by === 'model') ? mismatch(parameters, args, 'args') : undefined;
}

/** The user must hear what will run. */
function checkQuestion(scene: Scene, response: string, args: JsonMap): void {
  for (const entry of entriesIn(variantOf(scene, response)?.text ?? '').map(scene.skill.entry)) {
    const shown = read(scene.state.memory, entry);
    const passed = own(args, entry.name);
    if (shown === null) refuse('invalid_value', `The confirmation reads out \`${entry.key}\`. Set that first.`);
    if (passed !== undefined && !same(passed, shown)) {
      refuse('invalid_value', `The confirmation reads out \`${entry.key}\`, so \`args.${entry.name}\` must equal it.`);
    }
  }
}

export function* confirmHeld(turn: Turn, run: Run, held: Call, yes: boolean, by: Sender): Work {
  answer(sceneOf(turn, skillOf(turn, run)), held, yes, by);
  if (yes) yield* runHeld(turn, run, held);
  else recheckStep(turn);
}

function* runHeld(turn: Turn, run: Run, held: Call): Work {
  const scene = sceneOf(turn, skillOf(turn, run));
  turn.state.pending = null;
  turn.state.heard = false;
  turn.runs++;
  settle(scene, held, yield request(scene, held));
  run.holding = fireTriggers(scene, run.holding);
  recheckStep(turn);
}
