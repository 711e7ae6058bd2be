import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bin } from '../../support/paths.js';
import { writeTree } from '../../support/tree.js';
import { type Bench, compare, node } from '../harness.js';
import { tenStepProject } from '../skills.js';

const scenario = (skill: string): string => `- name: a flood is reported
  steps:
    - activate: ${skill}
      expect: { called: [find_policy], said: [utter_ask_cause] }
    - set: { cause: flood }
      expect: { called: [dispatch_plumber, check_cover], at: ${skill}/main/ask_date }
    - set: { incident_date: today }
    - message: I accept
    - set: { statement_accepted: true }
      expect: { called: [open_claim], waiting: idle }
`;

/** Skills, and scenarios for each. */
const SIZES = [
  [1, 1],
  [30, 10],
  [300, 1],
];

/** A whole `skillc test`, against a `skillc check` of the same project, which is the part of it that is not testing. */
export default async function ({ folder, report }: Bench): Promise<void> {
  for (const [skills, each] of SIZES) {
    const project = join(folder, String(skills));
    const ids = Array.from({ length: skills }, (_, index) => `claim_${index}`);
    const files = ids.map((id) => [`skills/${id}/claim.test.yml`, scenario(id).repeat(each)]);
    writeTree(project, { ...tenStepProject(skills), ...Object.fromEntries(files) });
    const row = await compare({
      name: `Test against check: ${skills} x ${each} scenarios`,
      runs: skills > 1 ? 3 : 9,
      subject: {
        run: () => node([bin, 'test', project]),
        check: (printed) => assert.match(printed, new RegExp(`^${skills * each} scenarios? passed\\.$`, 'm')),
      },
      baseline: {
        run: () => node([bin, 'check', project, '--format', 'json']),
        check: (printed) => assert.ok(Array.isArray(JSON.parse(printed))),
      },
    });
    report(row);
  }
}
