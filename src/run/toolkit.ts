// Which tools are real and which are faked.
import { isMap } from '../../templates/runtime/rules/json.js';
import type { AnyTool } from '../../templates/runtime/rules/run-tool.js';
import type { Project, ToolFunctions } from '../../templates/runtime/session/index.js';
import { type FakeTool, fakeTool } from '../scenario/fakes.js';
import type { FakeOutcome } from '../scenario/scenario.js';
import { Mistake } from './console.js';

export interface Toolkit {
  /** The session's `tools`, each by `<skill>.<tool>`. */
  readonly tools: ToolFunctions;
  readonly isFaked: (skill: string, tool: string) => boolean;
  /** Fakes the tool from now on, in every skill. */
  fake(tool: string, outcome: unknown): void;
  /** Which are which, in a line each. */
  describe(): string[];
}

/** `real` are the functions of the tool files, by `<skill>.<tool>`. */
export function openToolkit(project: Project, real: ToolFunctions): Toolkit {
  const fakes = new Map<string, FakeTool>();
  const silent = fakeTool({});
  const all = [...project.skills.values()].flatMap(({ id, tools = {} }) =>
    Object.keys(tools).map((tool) => ({ skill: id, tool })),
  );
  const isFaked = (skill: string, tool: string): boolean => fakes.has(tool) || !real[`${skill}.${tool}`];
  const tools = all.map(({ skill, tool }): [string, AnyTool] => {
    const key = `${skill}.${tool}`;
    return [key, (args, context) => (fakes.get(tool) ?? real[key] ?? silent)(args, context)];
  });

  return {
    tools: Object.fromEntries(tools),
    isFaked,
    fake(tool, outcome) {
      if (!all.some((each) => each.tool === tool)) throw new Mistake(`No skill has a tool \`${tool}\`.`);
      if (!isOutcome(outcome)) throw new Mistake('Write it as /fake tool { sets: { entry: 1 }, returns: 2 }.');
      fakes.set(tool, fakeTool(outcome));
    },
    describe() {
      const line = (label: string, faked: boolean): string[] => {
        const names = [
          ...new Set(all.filter(({ skill, tool }) => isFaked(skill, tool) === faked).map(({ tool }) => tool)),
        ];
        const more = names.length > 12 ? ` and ${names.length - 12} more` : '';
        return names.length > 0 ? [`${label}: ${names.slice(0, 12).join(', ')}${more}`] : [];
      };
      return [...line('Real tools, which act (--fake fakes them)', false), ...line('Faked tools (see /fake)', true)];
    },
  };
}

function isOutcome(given: unknown): given is FakeOutcome {
  if (!isMap(given)) return false;
  const { sets = {}, says = [], throws = '', returns: _, ...others } = given;
  return isMap(sets) && Array.isArray(says) && typeof throws === 'string' && Object.keys(others).length === 0;
}
