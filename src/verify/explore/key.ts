// Two states are one place if no later decision of the runtime can tell them apart. Keys, counters, arguments and the
// ended blocks behind a frame decide nothing.
import { awaited, type Plan, type Step } from '../../../templates/runtime/machine/plan.js';
import { findPlan, type Project } from '../../../templates/runtime/session/project.js';
import { type Frame, type Run, type State, type Task, topFrame } from '../../../templates/runtime/session/state.js';

/** The trail is searched for answers, for steps that have acted, and for a step that a loop has come back to. */
function countsOnTrail(step: Step): boolean {
  return (
    step.kind === 'execute' || step.kind === 'call' || step.ways > 1 || awaited(step).length > 0 || 'reads' in step
  );
}

const asking = new WeakMap<Plan, boolean>();

/** Entering a block for a second time differs only in clearing these. */
function asksConsent(plan: Plan): boolean {
  const asks = (step: Step): boolean => awaited(step).some((key) => plan.skill.askOnly.has(key));
  const answer = asking.get(plan) ?? [...plan.steps.values()].some(asks);
  asking.set(plan, answer);
  return answer;
}

export function placeKey(project: Project, state: State): string {
  const { phase, pending, heard, active, paused } = state;
  const top = topFrame(state);
  // A question that is not on top is asked again before it can be answered.
  const hasQuestion = (frame: Frame): boolean =>
    frame.waiting === 'declined' || (frame === top && (frame.waiting === 'collect' || frame.waiting === 'confirm'));

  const ofRun = ({ skill, start, frames, entered, holding, heldAtReset }: Run): unknown => {
    const planOf = (block: string): Plan => findPlan(project, skill, block) as Plan;
    const ofFrame = (frame: Frame): unknown => {
      const { block, step, waiting, trail, unknown } = frame;
      const plan = planOf(block);
      const behind = trail.filter((id) => countsOnTrail(plan.step(id)));
      return [block, step, waiting, behind, unknown, hasQuestion(frame) && frame.heard];
    };
    const again = entered.filter((block) => asksConsent(planOf(block))).sort();
    return [
      skill,
      start && [start.block, start.sets, start.resolving],
      frames.map(ofFrame),
      again,
      holding,
      heldAtReset,
    ];
  };
  const ofTask = (task: Task | null): unknown => task && [task.lifecycle, task.runs.map(ofRun)];
  return JSON.stringify([phase, pending && [pending.tool, heard], ofTask(active), paused.map(ofTask)]);
}
