import type { Report } from '../diagnostics/index.js';
import type { Source } from '../ir/index.js';
import { readBlock } from './block.js';
import { splitBody } from './fences.js';
import { readFrontmatter } from './frontmatter.js';
import { readProse } from './prose.js';
import { asMap, type Reading } from './shape.js';
import type { BlockSyntax, SkillSyntax } from './syntax.js';
import { readYaml } from './yaml.js';

export async function parseSkill(source: Source, report: Report): Promise<SkillSyntax> {
  const reading: Reading = { report, mentions: [] };
  const { mentions } = reading;
  const bounds = frontmatterIn(source, report);
  if (!bounds)
    return { front: readFrontmatter(undefined, reading), prose: [], blocks: [], whole: false, mentions, source };

  const root = readYaml(source, report, bounds.start, bounds.end);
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
  if (!match?.[1]) return report('no-frontmatter', span, { opened: true });
  return { start: span.end + 1, end: match.index, body: match.index + 3 };
}
