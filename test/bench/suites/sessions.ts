import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { writeTree } from '../../support/tree.js';
import { tools } from '../conversations/flow.js';
import { GROWTHS } from '../conversations/long.js';
import { type Bench, compare } from '../harness.js';
import { built, bundle } from '../program.js';
import { tenStepProject } from '../skills.js';

const options = { tools: { ...tools, look() {} } };

/** How a session's time grows with the conversation and the project. */
export default async function ({ folder, report }: Bench): Promise<void> {
  let projects = 0;
  async function imported(files: Record<string, string>) {
    const place = join(folder, String(projects++));
    writeTree(place, {
      'app.cjs': await bundle(`export * from ${JSON.stringify(join(built(place, files), 'index.ts'))}`),
    });
    return createRequire(import.meta.url)(join(place, 'app.cjs'));
  }

  async function converse({ createSession, restoreSession }, commands: readonly object[]) {
    let session = createSession(options);
    await session.start();
    for (const command of commands) {
      session = restoreSession(JSON.parse(JSON.stringify(session.snapshot())), options);
      assert((await session.send(command)).ok);
    }
    return session;
  }

  for (const { name, size, files, commands } of GROWTHS) {
    const sized = async (count: number) => {
      const [app, script] = [await imported(files(count)), commands(count)];
      return { run: () => converse(app, script), check: (session) => assert.equal(session.view().waiting, 'idle') };
    };
    const row = { name: `Ten times ${size} ${name}`, subject: await sized(10 * size), baseline: await sized(size) };
    report(await compare({ ...row, target: 12, runs: 21 }));
  }

  const inProject = async (count: number) =>
    converse(await imported(tenStepProject(count)), [{ type: 'activate', skill: 'claim_0' }]);
  const [many, some, one] = [await inProject(1000), await inProject(100), await inProject(1)];
  const [subject, baseline] = [many, one].map((session) => JSON.stringify(session.snapshot()).length);
  report({ name: 'Snapshot in 1,000 skills, against in 1', subject, baseline, unit: 'B', target: 1 });

  const views = (session, offered: number) => ({
    run: () => Array.from({ length: 1000 }, () => session.view().skills.length),
    check: (counts: number[]) => assert.equal(counts.at(-1), offered),
  });
  report(
    await compare({
      name: '1,000 views in 1,000 skills, against in 100',
      subject: views(many, 999),
      baseline: views(some, 99),
      target: 12,
    }),
  );
}
