import { spawnSync } from 'node:child_process';

export interface Contender<Result = unknown> {
  /** Before each run, untimed. */
  prepare?(): unknown;
  run(): Result | Promise<Result>;
  /** After each run, untimed. Throws unless the run did the whole job. */
  check(result: Result): unknown;
}

export interface Comparison<A, B> {
  readonly name: string;
  readonly subject: Contender<A>;
  readonly baseline: Contender<B>;
  /** The most that the subject may take, as a multiple of the baseline. */
  readonly target?: number;
  readonly runs?: number;
}

export interface Row {
  readonly name: string;
  readonly subject: number;
  readonly baseline: number;
  readonly unit: string;
  readonly target?: number | undefined;
}

/** What the default export of a file in `suites/` is given. */
export interface Bench {
  /** An empty folder, removed afterwards. */
  readonly folder: string;
  /** Prints a row: the result of `compare`, or a size or a peak of memory beside its baseline. */
  report(row: Row): void;
}

export async function compare<A, B>({ name, subject, ...rest }: Comparison<A, B>): Promise<Row> {
  const [row] = await compareAll({ subjects: { [name]: subject }, ...rest });
  return row;
}

type Comparisons<A, B> = Omit<Comparison<A, B>, 'name' | 'subject'> & { subjects: Record<string, Contender<A>> };

/** Medians of runs in turn, so that a change in the machine's load falls on all. The first round only warms up. */
export async function compareAll<A, B>({ subjects, baseline, target, runs = 15 }: Comparisons<A, B>): Promise<Row[]> {
  const times = new Map<Contender, number[]>([...Object.values(subjects), baseline].map((each) => [each, []]));
  for (let round = 0; round <= runs; round++) {
    for (const [contender, list] of round % 2 === 0 ? times : [...times].reverse()) {
      await contender.prepare?.();
      const start = performance.now();
      const result = await contender.run();
      if (round > 0) list.push(performance.now() - start);
      await contender.check(result);
    }
  }
  const timeOf = (contender: Contender): number => median(times.get(contender) ?? []);
  const common = { baseline: timeOf(baseline), unit: 'ms', target };
  return Object.entries(subjects).map(([name, subject]) => ({ name, subject: timeOf(subject), ...common }));
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Arguments for Node. A process starts with the peak of memory of the one that forked it, so this one stands between. */
export const RELAY = [
  '-e',
  "const { status } = require('node:child_process').spawnSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' }); process.exit(status)",
  '--',
];

/** Runs a script in a new process, and gives what it printed. Throws if it fails. */
export function node(args: readonly string[], cwd?: string, more: NodeJS.ProcessEnv = {}): string {
  // Node reads these at start-up, which adds the same time to both sides and pulls their ratio towards 1.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined, ...more };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`node ${args.join(' ')} ended with status ${status}:\n${stderr}`);
  return stdout;
}

export function format({ name, subject, baseline, unit, target }: Row): string {
  const ratio = subject / baseline;
  const figures = [subject, baseline].map((value) => `${value.toFixed(value < 10 ? 2 : 1)} ${unit}`.padStart(12));
  const verdict = target === undefined ? '' : `  ${ratio <= target ? 'within' : 'OVER'} ${Number(target.toFixed(2))}`;
  return `${name.padEnd(44)}${figures.join('')}${ratio.toFixed(2).padStart(8)}${verdict}`;
}

export const HEADING = `${''.padEnd(44)}${'skillc'.padStart(12)}${'baseline'.padStart(12)}${'ratio'.padStart(8)}`;
