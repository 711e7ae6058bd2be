import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import picocolors from 'picocolors';
import { diagnose, hasErrors, type Problem, reportTo } from '../../diagnostics/index.js';
import { lineAt } from '../../diagnostics/locate.js';
import type { Project } from '../../ir/index.js';
import { type Rule, readRules, type VerifyOptions, verify } from '../../verify/index.js';
import { renderGates } from '../../verify/report/gates.js';
import type { Style } from '../../verify/report/style.js';
import { renderVerdicts } from '../../verify/report/verdicts.js';
import { defineCommand, PATH } from '../command.js';
import { saveCounterexamples } from '../counterexamples.js';
import { Failure } from '../failure.js';
import { fileOf, type ProjectFolder } from '../folder.js';
import { forUser, frames, openProject, tally } from '../open.js';
import { readSource } from '../read.js';
import { hasColor, inform, print, shown } from '../terminal.js';

const RULES_FILE = /^guarantees\.ya?ml$/i;
const QUIET_MS = 2000;

export const command = defineCommand({
  summary: 'Prove guarantees.yml, or show the conversation that breaks a rule',
  args: PATH,
  options: {
    format: { choices: ['pretty', 'json'], help: 'A report (default), or one array of { name, verdict }' },
    out: { value: 'dir', help: 'Write each counterexample there, as a scenario for skillc test' },
  },
  examples: ['skillc verify', 'skillc verify agent --out counterexamples'],

  async run([path], { format = 'pretty', out }) {
    const { folder, project } = await openProject(path);
    const rules = await openRules(folder, project);
    const verdicts = await verify(project, rules, { onProgress: progress(rules.length) });

    if (format === 'json') {
      const all = verdicts.map(({ rule, verdict }) => ({ name: rule.name, verdict }));
      print(`${JSON.stringify(all, null, 2)}\n`);
      for (const each of verdicts) if (each.verdict === 'unknown') inform(`${each.rule.name}: ${each.reason}\n`);
    } else {
      const colors = picocolors.createColors(hasColor('stdout'));
      const style: Style = {
        colors,
        place: ({ source, start }) => colors.dim(`${shown(fileOf(folder, source.path))}:${lineAt(source, start)}`),
      };
      print(renderGates(project, style));
      if (rules.length > 0) print(renderVerdicts(project, verdicts, style));
    }
    if (rules.length === 0)
      inform(`Nothing was proved: ${shown(join(folder.root, 'guarantees.yml'))} lists no rules.\n`);
    for (const file of out === undefined ? [] : saveCounterexamples(resolve(out), verdicts)) {
      inform(`Wrote ${shown(file)}.\n`);
    }
    return verdicts.every(({ verdict }) => verdict === 'proved') ? 0 : 1;
  },
});

async function openRules(folder: ProjectFolder, project: Project): Promise<Rule[]> {
  const problems: Problem[] = [];
  const report = reportTo(problems);
  const rules = readdirSync(folder.root)
    .filter((name) => RULES_FILE.test(name))
    .flatMap((name) => {
      const source = readSource(join(folder.root, name), name, report);
      return source ? readRules(source, project, report) : [];
    });
  const diagnostics = forUser(folder, await diagnose(problems));
  inform(await frames(diagnostics, 'stderr'));
  if (hasErrors(diagnostics)) throw new Failure(`The guarantees have ${tally(diagnostics)}.`);
  return rules;
}

/** A line every two seconds, so that a short run prints none and a log stays readable. */
function progress(total: number): NonNullable<VerifyOptions['onProgress']> {
  let last = performance.now();
  return ({ rule, done, runs }) => {
    if (performance.now() - last < QUIET_MS) return;
    last = performance.now();
    inform(`Checking rule ${done + 1} of ${total}, ${rule.name}: ${runs} ways tried so far.\n`);
  };
}
