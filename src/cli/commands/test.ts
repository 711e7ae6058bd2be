import { diagnose, type Problem, reportTo } from '../../diagnostics/index.js';
import { lineAt } from '../../diagnostics/locate.js';
import { load } from '../../load/index.js';
import { escaped } from '../../scenario/failure.js';
import {
  type Played,
  playScenarios,
  renderFailures,
  type Spot,
  type Subject,
  watchCoverage,
} from '../../scenario/index.js';
import { defineCommand, PATH } from '../command.js';
import { fileOf, type ProjectFolder } from '../folder.js';
import { openProject } from '../open.js';
import { readSource } from '../read.js';
import { findScenarioFiles, splitArguments } from '../scenario-files.js';
import { count, hasColor, print, shown } from '../terminal.js';

export const command = defineCommand({
  summary: 'Play scenarios, with faked tools and no model',
  args: { ...PATH, '[files...]': 'Scenario files or folders (default: each *.test.yml under the project)' },
  options: { coverage: { help: 'List the steps and branches that no scenario reached' } },
  examples: ['skillc test', 'skillc test agent agent/refund.test.yml --coverage'],

  async run(args, options) {
    const { path, given } = splitArguments(args);
    const { folder, project: ir } = await openProject(path);
    const files = findScenarioFiles(folder.root, given);
    const subject = { ir, loaded: await load(ir) };
    const coverage = options.coverage && watchCoverage(subject);

    const all: Played[] = [];
    for (const file of files) {
      const played = await playFile(coverage?.subject ?? subject, file);
      all.push(played);
      print(`${played.failures.length > 0 ? 'FAIL' : 'ok  '}  ${escaped(shown(file))}: ${summary([played])}\n`);
    }

    const failures = all.flatMap((played) => played.failures);
    print(`\n${renderFailures(failures, { color: hasColor('stdout') })}`);
    if (coverage) print(coverageReport(folder, coverage.spots()));
    print(`${summary(all)}.\n`);
    return failures.length > 0 ? 1 : 0;
  },
});

async function playFile(subject: Subject, file: string): Promise<Played> {
  const problems: Problem[] = [];
  const source = readSource(file, shown(file), reportTo(problems));
  return source ? playScenarios(subject, source) : { passed: 0, failed: 0, failures: await diagnose(problems) };
}

function summary(all: readonly Played[]): string {
  const sum = (key: 'passed' | 'failed'): number => all.reduce((total, played) => total + played[key], 0);
  const unplayed = all.filter(({ passed, failed }) => passed + failed === 0);
  const errors = unplayed.flatMap(({ failures }) => failures).length;
  return [
    unplayed.length < all.length && `${count(sum('passed'), 'scenario')} passed`,
    sum('failed') > 0 && `${sum('failed')} failed`,
    errors > 0 &&
      `${all.length > 1 ? `${count(unplayed.length, 'file')} ` : ''}not played for ${count(errors, 'error')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function coverageReport(folder: ProjectFolder, spots: readonly Spot[]): string {
  const missed = spots
    .filter(({ reached }) => !reached)
    .map(({ kind, label, span: { source, start } }) => {
      const line = `${shown(fileOf(folder, source.path))}:${lineAt(source, start)}  ${kind} ${label}`;
      return `  ${escaped(line)}\n`;
    });
  const share = (kind: Spot['kind']): string => {
    const all = spots.filter((spot) => spot.kind === kind);
    return `${all.filter(({ reached }) => reached).length} of ${all.length}`;
  };
  const list = missed.length > 0 ? `Not reached:\n${missed.join('')}\n` : '';
  return `${list}Steps reached: ${share('step')}. Branches taken: ${share('branch')}.\n`;
}
