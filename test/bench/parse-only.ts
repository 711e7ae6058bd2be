// The baseline of a cold build: reads a project and parses it, with no checks and no output but a count.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { parse } from 'yaml';

const project = process.argv[2];
const counts = { skills: 0, steps: 0 };

function parseDeclarations(folder: string): void {
  for (const name of ['agent.yml', 'memory.yml', 'responses.yml']) {
    if (existsSync(join(folder, name))) parse(readFileSync(join(folder, name), 'utf8'));
  }
}

parseDeclarations(project);
for (const id of readdirSync(join(project, 'skills'))) {
  const folder = join(project, 'skills', id);
  const text = readFileSync(join(folder, 'skill.md'), 'utf8');
  const [head = '', frontmatter = ''] = /^---\n(.*?)\n---\n/s.exec(text) ?? [];
  const body = text.slice(head.length);
  parse(frontmatter);
  if (fromMarkdown(body).children.length > 0) counts.skills++;
  for (const [, block] of body.matchAll(/^:::ordered_block.*?\n(.*?)^:::$/gms))
    counts.steps += parse(block).steps.length;
  parseDeclarations(folder);
}
console.log(JSON.stringify(counts));
