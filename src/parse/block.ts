import type { Report } from '../diagnostics/index.js';
import type { Name, Span } from '../ir/index.js';
import { explained, isLeftOut } from './keys.js';
import { LIMITS } from './limits.js';
import { readInstructions } from './passage.js';
import { asList, asMap, asText, mostlyKeys, type Reading } from './shape.js';
import { readStep } from './step.js';
import type { BlockSyntax, StepSyntax } from './syntax.js';
import { readYaml } from './yaml.js';
import { get, isEmpty, type YamlNode } from './yaml-node.js';

/** `body` is absent for a block that is never closed. */
export function readBlock(id: Name, body: Span | undefined, reading: Reading): BlockSyntax {
  const { report } = reading;
  const unread = { id, name: undefined, description: undefined, steps: [], whole: false };
  if (!body) return unread;
  if (surelyTooLong(body)) return report('too-many-steps', id.span, { id: id.name }) ?? unread;
  const root = readYaml(body.source, report, body);
  const map = asMap(root, report, 'a map that starts with `steps:`');
  if (!root || (!map && !isEmpty(root))) return unread;

  const clean = !map || mostlyKeys(map, ['steps', 'name', 'description'], 'a block', report);
  const list = get(map, 'steps');
  const items = asList(list, report, 'a list of steps, each starting with `- id:`');
  if (items.length > LIMITS.steps) return report('too-many-steps', id.span, { id: id.name }) ?? unread;
  if (clean && items.length === 0 && (isEmpty(list) || list?.kind === 'list')) {
    report('empty-block', id.span, { id: id.name });
  }

  const steps = new Map<string, StepSyntax>();
  reportStrayBranch(items, report);
  let whole = true;
  for (const [index, item] of items.entries()) {
    const skipped = isBranch(item) || isSplit(item, items[index + 1]);
    const step = skipped ? undefined : readStep(item, reading);
    const first = step && steps.get(step.id.name)?.id.span;
    if (first) report('duplicate-name', step.id.span, { what: 'step', name: step.id.name, first });
    if (step && !first) steps.set(step.id.name, step);
    else whole = false;
  }
  const description = get(map, 'description');
  return {
    id,
    name: asText(get(map, 'name'), report),
    description: isEmpty(description) ? undefined : readInstructions(description, reading),
    steps: [...steps.values()],
    whole,
  };
}

function isBranch(item: YamlNode): boolean {
  return Boolean(get(item, 'then') ?? get(item, 'else')) && !get(item, 'id');
}

/** One hyphen too many leaves an `id` alone above a step without one, which is reported as that step's mistake. */
function isSplit(item: YamlNode, below: YamlNode | undefined): boolean {
  return (
    item.kind === 'map' && item.fields.size === 1 && item.fields.has('id') && below?.kind === 'map' && !get(below, 'id')
  );
}

/** Branches that are indented like steps are one mistake, however many they are. */
function reportStrayBranch(items: readonly YamlNode[], report: Report): void {
  const index = items.findIndex(isBranch);
  const [next, branch] = [get(items[index - 1], 'next'), items[index]];
  if (branch?.kind !== 'map') return;
  if (next && isLeftOut(next)) explained.add(next);
  report('shallow-key', branch.span, { name: [...branch.fields.keys()][0] ?? '', parent: 'next' });
}

/** Counts the steps of a huge block by their look, to refuse it without the memory that parsing it would take. */
function surelyTooLong({ source, start, end }: Span): boolean {
  if (end - start < LIMITS.steps * 8) return false;
  const text = source.text.slice(start, end);
  const indent = /^steps:\n+( *)- /m.exec(text)?.[1];
  const starts = indent === undefined ? null : text.match(new RegExp(`^ {${indent.length}}- [{ ]*id:`, 'gm'));
  return (starts?.length ?? 0) > LIMITS.steps;
}
