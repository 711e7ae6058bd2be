import { type Problem, type Report, reportTo } from '../diagnostics/index.js';
import type { Source } from '../ir/index.js';
import { readBlock } from './block.js';
import { splitBody } from './fences.js';
import { readFrontmatter } from './frontmatter.js';
import { readProse } from './prose.js';
import { formatterTrace } from './reformatted.js';
import { asMap, type Reading } from './shape.js';
import type { BlockSyntax, SkillSyntax } from './syntax.js';
import { readYaml } from './yaml.js';

/** A formatter breaks a file in many places at once, which is one mistake. */
export async function parseSkill(source: Source, report: Report): Promise<SkillSyntax> {
  const problems: Problem[] = [];
  const skill = await readSkill(source, reportTo(problems));
  const trace = problems.slice(0, 20).map(formatterTrace).find(Boolean);
  if (trace) return report('reformatted-skill', trace, {}) ?? unread(source);
  for (const { code, span, facts } of problems) report(code, span, facts as never);
  return skill;
}

function unread(source: Source): SkillSyntax {
  const front = readFrontmatter(undefined, { report: reportTo([]), mentions: [] });
  return { front, prose: [], blocks: [], whole: false, mentions: [], source };
}

async function readSkill(source: Source, report: Report): Promise<SkillSyntax> {
  const reading: Reading = { report, mentions: [] };
  const { mentions } = reading;
  const bounds = frontmatterIn(source, report);
  if (!bounds) return unread(source);

  const root = readYaml(source, report, bounds);
  const front = readFrontmatter(asMap(root, report, 'a map, with `name:` and `description:`'), reading);
  const body = await splitBody(source, bounds.body, report);
  const prose = readProse(body, reading);
  const blocks = new Map<string, BlockSyntax>();
  let { whole } = body;
  for (const { id, body: yaml } of body.blocks) {
    const first = blocks.get(id.name)?.id.span;
    const block = readBlock(id, yaml, reading);
    if (first) report('duplicate-name', id.span, { what: 'block', name: id.name, first });
    else blocks.set(id.name, block);
    whole &&= !first;
  }
  if (whole && !front.disabled && prose.length + blocks.size === 0) {
    report('empty-skill', { source, start: bounds.end, end: bounds.body }, {});
  }
  return { front, prose, blocks: [...blocks.values()], whole, mentions, source };
}

function frontmatterIn(source: Source, report: Report): { start: number; end: number; body: number } | undefined {
  const first = Math.max(0, source.text.search(/\S/));
  const span = { source, start: first, end: first + 3 };
  if (!source.text.startsWith('---\n', first)) return report('no-frontmatter', span, { opened: false });
  const closer = /^(---|\.\.\.)$|^:::/gm;
  closer.lastIndex = span.end;
  const match = closer.exec(source.text);
  // A formatter turns the last key, with the `---` under it, into a heading, which YAML would take for a comment.
  const head = source.text.slice(first, match?.index);
  if (!match?.[1] || (head.startsWith('---\n\n') && /\n\n## [a-z_]+: .*\n\n/.test(head)))
    return report('no-frontmatter', span, { opened: true });
  return { start: span.end + 1, end: match.index, body: match.index + 3 };
}
