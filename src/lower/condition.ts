import type { Comparison, Condition, Entry, Expression, Span } from '../ir/index.js';
import { checkNumbers } from '../parse/shape.js';
import type { ConditionSyntax, ExpressionSyntax } from '../parse/syntax.js';
import { get, type YamlNode } from '../parse/yaml-node.js';
import { checkComparison } from './comparison.js';
import { inferred, PROJECT } from './entries.js';
import type { Scope } from './scope.js';

export function lowerCondition(syntax: ConditionSyntax, scope: Scope): Condition;
export function lowerCondition(syntax: ConditionSyntax | undefined, scope: Scope): Condition | undefined;
export function lowerCondition(syntax: ConditionSyntax | undefined, scope: Scope): Condition | undefined {
  if (!syntax) return undefined;
  const reads = new Set<Entry>();
  let chains = 0;

  function lower(node: ExpressionSyntax): Expression {
    const { span } = node;
    switch (node.kind) {
      case 'literal':
        return node;
      case 'ref': {
        const use = scope.use(node);
        reads.add(use.entry);
        return use;
      }
      case 'path':
        return lowerPath(node.path, span, scope) ?? unknown(span);
      case 'not':
        return { kind: 'not', operand: lower(node.operand), span };
      case 'and':
      case 'or':
        return { kind: node.kind, operands: node.operands.map(lower), span };
      case 'in': {
        const test = { kind: 'in', operand: lower(node.first), list: node.list, span } as const;
        for (const item of node.list) checkComparison('==', test.operand, item, scope.report);
        return node.negated ? { kind: 'not', operand: test, span } : test;
      }
      case 'chain':
        return lowerChain(node);
    }
  }

  function lowerChain({ first, links, span }: ExpressionSyntax & { kind: 'chain' }): Expression {
    let left = lower(first);
    const operands = links.map(({ operator, operand }, index): Comparison => {
      const before = chains;
      let right = lower(operand);
      // A middle operand is used twice, so chains inside it would double at each level.
      if (chains > before && index < links.length - 1)
        right = scope.report('nested-chain', operand.span, {}) ?? unknown(span);
      checkComparison(operator, left, right, scope.report);
      const whole = links.length === 1 ? span : { ...span, start: left.span.start, end: right.span.end };
      const comparison = { kind: 'compare', operator, left, right, span: whole } as const;
      left = right;
      return comparison;
    });
    if (operands.length === 1 && operands[0]) return operands[0];
    chains++;
    return { kind: 'and', operands, span };
  }

  const expression = syntax.expression ? lower(syntax.expression) : unknown(syntax.span);
  return { expression, text: syntax.text, reads: [...reads], span: syntax.span };
}

/** Stands for what was reported: it has any type and any value, so that no check finds fault with it. */
function unknown(span: Span): Expression {
  return { kind: 'entry', entry: inferred(PROJECT, '', { kind: 'ref', scope: PROJECT, name: '', span }), span };
}

function lowerPath(path: string, span: Span, scope: Scope): Expression | undefined {
  const [head, ...rest] = path.split('.');
  const { report, names } = scope;
  if (head !== 'agent' || rest.length === 0) {
    const prefixed = head === 'session' || head === 'memory';
    if (prefixed && rest.length > 2) return report('partial-entry', span, { written: path, prefix: head });
    const name = rest.at(-1) ?? path;
    const named =
      rest.length > 0 && !prefixed ? [head, rest.at(-2)].find((it) => it && names.scopes.has(it)) : undefined;
    const entry = scope.bare(name);
    const fix = `session.${named ?? entry?.scope ?? scope.skill ?? PROJECT}.${name}`;
    return report('bare-name', span, { written: path, fix, mayBeText: !entry && rest.length === 0 });
  }
  if (names.agent === 'unread') return undefined;
  const roots = [get(names.agent, 'agent'), names.agent];
  const node = roots.map((root) => rest.reduce(get, root)).find((it) => it !== undefined);
  if (node?.kind !== 'scalar') {
    return report('unknown-agent-path', span, { name: path, known: () => roots.flatMap((it) => pathsIn(it, 'agent')) });
  }
  checkNumbers(node, report);
  return { kind: 'literal', value: node.value, span };
}

function pathsIn(node: YamlNode | undefined, path: string): string[] {
  if (node?.kind !== 'map') return node?.kind === 'scalar' ? [path] : [];
  const fields = [...node.fields].filter(([key]) => key !== path);
  return fields.flatMap(([key, { value }]) => pathsIn(value, `${path}.${key}`));
}
