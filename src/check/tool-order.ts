import type { Report } from '../diagnostics/index.js';
import { mayNeedTool, type Name, type Passage, type Skill, type Step, stepsOf, toolsAdmittedBy } from '../ir/index.js';
import type { Flow } from './flow.js';

/** Text that tells the model to call a tool that the session would refuse it. */
export function checkToolOrder(skill: Skill, flows: readonly Flow[], report: Report): void {
  const stepTools = new Set(stepsOf(skill).flatMap(toolOf));
  const inProse = new Set(skill.prose.flatMap((passage) => toolsAdmittedBy(passage, skill)));
  const check = (passage: Passage, at?: { flow: Flow; step: Step }): void => {
    const told = [...passage.tools, ...passage.bareTools].filter(isOrder);
    if (told.length === 0) return;
    const shown = [passage, at?.flow.block.description].flatMap((it) => (it ? toolsAdmittedBy(it, skill) : []));
    const admitted = new Set(shown);
    const ahead = new Set([...(at?.flow.after(at.step) ?? [])].flatMap(toolOf));
    for (const { name, span } of told) {
      if (skill.tools.get(name)?.invokable === false) report('refused-tool', span, { name, why: 'hidden' });
      else if (ahead.has(name)) report('refused-tool', span, { name, why: 'ahead' });
      else if (stepTools.has(name) && !admitted.has(name) && !inProse.has(name) && !(at && mayNeedTool(at.step))) {
        report('refused-tool', span, { name, why: 'bare' });
      }
    }
  };
  for (const passage of skill.prose) check(passage);
  for (const flow of flows) {
    for (const step of flow.reachable) if (step.kind === 'instructions') check(step.instructions, { flow, step });
  }
}

function toolOf(step: Step): string[] {
  return step.kind === 'execute' ? [step.tool.name] : [];
}

/** "Call x", but not "do not call x" or "x has run". */
function isOrder({ span: { source, start } }: Name): boolean {
  const before = source.text.slice(Math.max(0, start - 60), start);
  return (
    /\b(call|run|invoke|use)\s+(the\s+)?(tool\s+)?`?(@tool\.)?$/i.test(before) &&
    !/(\bnot|\bnever|n['’]t)\b[^.;,]*(@tool\.)?$/i.test(before)
  );
}
