import { stringify } from 'yaml';
import { diagnose, type Problem, renderPretty, reportTo } from '../../src/diagnostics/index.js';
import type { Project, Signature } from '../../src/ir/index.js';
import { type Rule, readRules, type Verdict, type VerifyOptions, verify } from '../../src/verify/index.js';
import { type Files, lowered } from '../support/project.js';

export interface Written {
  readonly name?: string;
  readonly skill?: string;
  readonly tool: string;
  readonly after?: readonly string[];
  readonly only_if?: string;
  readonly at_most_once?: boolean;
}

/** Throws the errors, as users would see them. A rule without a skill is about `shop`. */
export async function rulesIn(project: Project, written: string | readonly Written[]): Promise<Rule[]> {
  const problems: Problem[] = [];
  const text =
    typeof written === 'string'
      ? written
      : stringify(written.map((rule, at) => ({ name: `rule ${at}`, skill: 'shop', ...rule })));
  const rules = readRules({ path: 'guarantees.yml', text }, project, reportTo(problems));
  if (problems.length > 0) throw new Error(renderPretty(await diagnose(problems)));
  return rules;
}

/** As if tool files had been read, for each tool for which `find` gives something. */
export function withSignatures(project: Project, find: (tool: string) => Partial<Signature> | undefined): Project {
  const plain = {
    file: 'tools.ts',
    line: 1,
    text: '',
    description: '',
    readonly: false,
    parameters: { type: 'object' },
  };
  const skills = [...project.skills].map(([id, skill]) => {
    const tools = [...skill.tools].map(([name, tool]) => {
      const found = find(name);
      return [name, found ? { ...tool, signature: { ...plain, ...found } } : tool];
    });
    return [id, { ...skill, tools: new Map(tools) }];
  });
  return { ...project, skills: new Map(skills) };
}

type Options = VerifyOptions & { readonly writes?: Readonly<Record<string, readonly string[]>> };

export async function decide(files: Files, rule: Written, { writes = {}, ...options }: Options = {}): Promise<Verdict> {
  const project = withSignatures(await lowered(files), (tool) => writes[tool] && { writes: writes[tool] });
  return (await verify(project, await rulesIn(project, [rule]), options))[0];
}

/** For each tool of the skill, a rule for each other tool and each response. */
export function afterRules(project: Project, id: string): Written[] {
  const { tools, responses } = project.skills.get(id) ?? {};
  const names = [...(tools?.keys() ?? []), ...(responses?.keys() ?? [])];
  return [...(tools?.keys() ?? [])].flatMap((tool) =>
    names
      .filter((name) => name !== tool || names.length === 1)
      .map((name) => ({ name: `${id}: ${tool} after ${name}`, skill: id, tool, after: [name] })),
  );
}
