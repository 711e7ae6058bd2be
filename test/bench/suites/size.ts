import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Bench } from '../harness.js';
import { built, bundle } from '../program.js';
import { tenStepProject } from '../skills.js';

async function kilobytes(...modules: string[]): Promise<number> {
  const code = await bundle(modules.join(';'), { platform: 'browser', format: 'esm', minify: true });
  return gzipSync(code, { level: 9 }).length / 1024;
}

/** Minified and gzipped, against all of `xstate` alone, and with all of it included. */
export default async function ({ folder, report }: Bench): Promise<void> {
  const output = built(folder, tenStepProject(1));
  const from = (path: string): string => JSON.stringify(join(output, path));
  const xstate = "export * from 'xstate'";
  const baseline = await kilobytes(xstate);

  for (const [name, allowance, module] of [
    ['One machine', 5, `export { main } from ${from('skills/claim_0/main.machine.ts')}`],
    ['A one-skill session', 12, `export { createSession, restoreSession } from ${from('index.ts')}`],
  ] as const) {
    const subject = await kilobytes(xstate, module);
    report({
      name: `${name}: ${(subject - baseline).toFixed(1)} KB more`,
      subject,
      baseline,
      unit: 'KB',
      target: 1 + allowance / baseline,
    });
  }
}
