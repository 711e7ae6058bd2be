import { END } from '../ir/index.js';
import { readCondition } from './condition.js';
import { asName, onlyKeys, type Reading, required, wrongShape } from './shape.js';
import type { BranchSyntax } from './syntax.js';
import { get, type YamlNode } from './yaml-node.js';

const EXPECTED = 'a step id, or a list of branches such as `- { if: <condition>, then: <step> }`';

export function readNext(node: YamlNode, reading: Reading): BranchSyntax[] {
  const { report } = reading;
  if (node.kind !== 'list' || node.items.length === 0) {
    return [{ condition: undefined, target: asName(node, report, EXPECTED) ?? lost(node).target }];
  }
  return node.items.map((item, index) => {
    const branch = readBranch(item, reading);
    if (!branch || branch.condition || index === node.items.length - 1) return branch ?? lost(item);
    report('fallback-not-last', item.span, {});
    return branch;
  });
}

/** Stands for a branch that cannot be read. It leads to `END`, so that no cycle is reported on its account. */
function lost({ span }: YamlNode): BranchSyntax {
  return { condition: undefined, target: { name: END, span } };
}

function readBranch(node: YamlNode, reading: Reading): BranchSyntax | undefined {
  const { report } = reading;
  if (node.kind !== 'map') return wrongShape(node, EXPECTED, report);
  if (!onlyKeys(node, ['if', 'then', 'else'], 'a branch', report)) return undefined;
  const fallback = node.fields.get('else');
  if (fallback && node.fields.size > 1) return report('mixed-branch', fallback.key.span, {});
  const condition = readCondition(get(node, 'if'), reading);
  const target = asName(fallback?.value ?? required(node, 'then', 'A branch', report), report, 'a step id');
  return target && { condition, target };
}
