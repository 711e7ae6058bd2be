import { VALIDATOR } from '../../templates/runtime/rules/set.js';
import type { Project as Loaded } from '../../templates/runtime/session/project.js';
import type { Project } from '../ir/index.js';
import { load } from '../load/index.js';
import { claimsOf } from './claim.js';
import { createStage } from './explore/stage.js';
import { type Bench, Prover } from './prover.js';
import { Relations } from './relations.js';
import type { Rule } from './rule.js';
import { LIMITS, type Limits, Undecided } from './undecided.js';
import { Validators } from './validators.js';
import type { Counterexample } from './witness/replay.js';
import { Writers } from './writers.js';

export { readRules } from './read.js';
export type { Counterexample, Rule };

export type Verdict = { readonly rule: Rule } & (
  | { readonly verdict: 'proved'; readonly neverRuns: boolean }
  | { readonly verdict: 'violated'; readonly counterexample: Counterexample }
  | { readonly verdict: 'unknown'; readonly reason: string }
);

export interface VerifyOptions {
  readonly limits?: Partial<Limits>;
  /** Is called often. `runs` counts the ways through the runtime that have been tried. */
  readonly onProgress?: (progress: { rule: Rule; done: number; runs: number }) => void;
}

/** Gives the verdicts in the order of the rules. */
export async function verify(
  project: Project,
  rules: readonly Rule[],
  options: VerifyOptions = {},
): Promise<Verdict[]> {
  const [first] = rules;
  if (!first) return [];
  const progress = { rule: first, done: 0, runs: 0 };
  let real: Promise<Loaded> | undefined;
  const stage = createStage(await load(project));
  const writers = new Writers(project);
  const validators = new Validators(project, stage.project, writers);
  const bench: Bench = {
    facts: { project, relations: new Relations(project), writers, validators },
    stage,
    real: () => (real ??= load(project)),
    limits: { ...LIMITS, ...options.limits },
    onRun: () => {
      if (++progress.runs % 500 === 0) options.onProgress?.(progress);
    },
  };

  const verdicts = new Map<Rule, Verdict>();
  for (const skill of new Set(rules.map((rule) => rule.skill))) {
    const own = rules.filter((rule) => rule.skill === skill);
    const prover = new Prover(bench, skill, own);
    for (const rule of own) {
      options.onProgress?.(Object.assign(progress, { rule, done: verdicts.size }));
      verdicts.set(rule, await decide(prover, rule));
    }
  }
  return rules.map((rule) => verdicts.get(rule) as Verdict);
}

async function decide(prover: Prover, rule: Rule): Promise<Verdict> {
  const claims = claimsOf(rule);
  let shortest: Counterexample | undefined;
  let reason: string | undefined;
  for (const claim of claims) {
    const result = await prover.refute(claim, rule.name);
    if (result instanceof Undecided) reason ??= result.message;
    else if (result && result.conversation.length < (shortest?.conversation.length ?? Infinity)) shortest = result;
  }
  if (shortest) return { rule, verdict: 'violated', counterexample: shortest };
  if (reason !== undefined) return { rule, verdict: 'unknown', reason };

  const neverRuns = claims.slice(0, 1).some((claim) => prover.neverRuns(claim));
  if (rule.atMostOnce && rule.tool.startsWith(VALIDATOR) && !neverRuns) {
    return { rule, verdict: 'unknown', reason: 'A validator can succeed in a command that is then refused.' };
  }
  return { rule, verdict: 'proved', neverRuns };
}
