import { join } from 'node:path';
import { load } from '../../src/load/index.js';
import type { Subject } from '../../src/scenario/index.js';
import { type Files, lowered } from '../support/project.js';
import { readSources } from '../support/sources.js';

export const folder = join(import.meta.dirname, 'fixtures/refund');

export async function subjectOf(files: Files): Promise<Subject> {
  const ir = await lowered(files);
  return { ir, loaded: await load(ir) };
}

export const refund = await subjectOf(readSources(folder));

/** One scenario, whose first step is on line 5. */
export function scenario(steps: readonly string[], tools = '{ find_order: { sets: { order_found: true } } }'): string {
  const head = `- name: demo\n  memory: { project.email: ada@example.com }\n  tools: ${tools}\n  steps:\n`;
  return head + steps.map((step) => `    - { ${step} }\n`).join('');
}
