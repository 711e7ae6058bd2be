import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import type { Bench } from '../harness.js';
import { built, bundle } from '../program.js';
import { tenStepProject } from '../skills.js';

/** CPU time for a conversation of three user turns and four instant tools, saved and restored at each turn. */
export default async function ({ folder, report }: Bench): Promise<void> {
  const langgraph = join(root, 'test/bench/langgraph');
  if (!existsSync(join(langgraph, 'node_modules'))) execFileSync('npm', ['ci'], { cwd: langgraph });
  const [one, thousand] = [1, 1000].map((count) =>
    JSON.stringify(join(built(join(folder, `${count}`), tenStepProject(count)), 'index.ts')),
  );

  /** `ours` is the one-skill project. */
  async function race(
    name: string,
    target: number,
    imports: string,
    contenders: string,
    runtime = process.execPath,
  ): Promise<void> {
    const program = `import { race } from './conversations/race.js';
      import { withSession } from './conversations/generated.js';
      import * as one from ${one};
      ${imports};
      const ours = withSession(one);
      race(${contenders});`;
    writeTree(folder, { 'race.cjs': await bundle(program) });
    const env = { ...process.env, LANGSMITH_TRACING: 'false', LANGCHAIN_TRACING_V2: 'false' };
    const [subject, baseline] = JSON.parse(
      execFileSync(runtime, [join(folder, 'race.cjs')], { env, encoding: 'utf8' }),
    );
    report({ name, subject, baseline, unit: 'µs', target });
  }

  const byHand = "import { byHand } from './conversations/by-hand.js'";
  await race('Against hand-written XState', 1, byHand, 'ours, byHand');
  if (process.env.SKILLC_NODE24)
    await race('The same on Node 24', 1, byHand, 'ours, byHand', process.env.SKILLC_NODE24);
  else console.log('Node 24 is skipped without SKILLC_NODE24, the path of its binary.');
  await race(
    'Against LangGraph.js',
    1 / 20,
    "import { withLangGraph } from './langgraph/graph.js'",
    'ours, withLangGraph',
  );
  await race('In 1,000 skills, against in 1', 1.5, `import * as many from ${thousand}`, 'withSession(many), ours');
}
