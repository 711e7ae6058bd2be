import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bin, root } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, type Contender, compare, node } from '../harness.js';
import { tenStepProject } from '../skills.js';

const toolFile = (id: string): string => `import { z } from 'zod';
import type { ToolContext } from '../../generated/types.js';

const Claim = z.object({ urgent: z.boolean().optional(), notes: z.array(z.string()).optional() });

${['find_policy', 'dispatch_plumber', 'check_cover', 'open_claim']
  .map(
    (name) => `/** Runs ${name} at the insurer. */
export async function ${name}(args: z.infer<typeof Claim>, context: ToolContext<'${id}'>) {
  context.memory.set('incident_date', null);
  return Claim.parse(args);
}
`,
  )
  .join('\n')}`;

/** A rebuild where each skill has four tools whose types Zod infers, against one without tool files. */
export default async function ({ folder, report }: Bench): Promise<void> {
  process.env.SKILLC_CACHE_DIR = join(folder, 'cache');
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');

  for (const count of [1, 30, 1000]) {
    const skills = tenStepProject(count);
    const tools = Object.keys(skills).map((path) => [
      path.replace('skill.md', 'tools.ts'),
      toolFile(path.split('/')[1]),
    ]);

    const rebuild = (name: string, files: Record<string, string>, sign: RegExp): Contender<string> => {
      const project = join(folder, `${name}-${count}`);
      writeTree(project, files);
      node([bin, 'build', project]);
      return {
        run: () => node([bin, 'build', project]),
        check(printed) {
          assert.match(printed, /up to date/);
          assert.match(readFileSync(join(project, `generated/skills/claim_${count - 1}/skill.ts`), 'utf8'), sign);
        },
      };
    };
    const subject = rebuild('with', { ...skills, ...Object.fromEntries(tools) }, /urgent/);
    const baseline = rebuild('without', skills, /open_claim/);
    const name = `Rebuild with tool files, ${count} ${count === 1 ? 'skill' : 'skills'}`;
    report(await compare({ name, target: 1.25, runs: count > 100 ? 7 : 21, subject, baseline }));
  }
}
