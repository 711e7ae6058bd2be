import type { Report } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';
import { SyntaxError as GrammarError, parse } from './condition.generated.js';
import { LIMITS } from './limits.js';
import { asScalar, isExact, type Reading } from './shape.js';
import type { ConditionSyntax, EntryRef, ExpressionSyntax, Mention } from './syntax.js';
import type { Text } from './text.js';
import { textOf, type YamlNode } from './yaml-node.js';

class TooDeep extends Error {
  constructor(readonly offset: number) {
    super();
  }
}

export function readCondition(node: YamlNode | undefined, reading: Reading, gate = false): ConditionSyntax | undefined {
  if (!node) return undefined;
  const scalar = asScalar(node, reading.report, 'a condition');
  return scalar ? parseCondition(textOf(scalar), reading, gate) : { expression: undefined, text: '', span: node.span };
}

export function parseCondition(text: Text, { report, mentions }: Reading, gate = false): ConditionSyntax {
  const { value } = text;
  const span = text.spanOf(value.length - value.trimStart().length, value.trimEnd().length);
  let expression = parseExpression(text, report);
  if (expression?.kind === 'literal' && /^(not |\()*(session|memory|agent)\./.test(String(expression.value))) {
    report('quoted-condition', span, {});
    expression = undefined;
  }
  if (expression) mention(expression, gate, mentions);
  const lines = value.split('\n').map((line) => line.trim());
  return { expression, text: lines.filter(Boolean).join(' '), span };
}

/** `session.<scope>.<entry>` or `memory.<scope>.<entry>`. */
export function qualifiedRef(path: string, span: Span): EntryRef | undefined {
  const [, scope, name] = /^(?:session|memory)\.([^.]+)\.([^.]+)$/.exec(path) ?? [];
  return scope && name ? { kind: 'ref', scope, name, span } : undefined;
}

/** An entry where a bare name may stand too. */
export function entryRef(name: string, span: Span): EntryRef {
  return qualifiedRef(name, span) ?? { kind: 'ref', scope: undefined, name, span };
}

function parseExpression(text: Text, report: Report): ExpressionSyntax | undefined {
  try {
    return parse(text.value, {
      spanOf: text.spanOf,
      path: (path, span) => qualifiedRef(path, span) ?? { kind: 'path', path, span },
      number(written, span) {
        if (!isExact(Number(written), written)) report('inexact-number', span, { written });
        return { kind: 'literal', value: Number(written), span };
      },
      nest(depth, offset) {
        if (depth > LIMITS.nesting) throw new TooDeep(offset);
      },
    });
  } catch (error) {
    if (error instanceof TooDeep) report('too-deep', text.spanOf(error.offset - 1, error.offset), {});
    else if (error instanceof GrammarError) reportSyntax(text, error.location.start.offset, report);
    else throw error;
    return undefined;
  }
}

function reportSyntax(text: Text, offset: number, report: Report): void {
  const whole = text.value.trimEnd();
  const start = Math.min(offset, whole.length);
  const [found = ''] = /^([\p{L}\p{N}_.]+|[&|=!<>]+|.)/su.exec(whole.slice(start, start + 80)) ?? [];
  const span = found ? text.spanOf(start, start + found.length) : text.spanOf(Math.max(0, start - 1), start);
  if (/[“”‘’„]/.test(found)) report('curly-quotes', span, {});
  else report('condition-syntax', span, { found, before: whole.slice(Math.max(0, start - 200), start) });
}

function mention(node: ExpressionSyntax, gate: boolean, mentions: Mention[]): void {
  const typed = (ref: ExpressionSyntax, other: ExpressionSyntax): void => {
    if (ref.kind === 'ref' && other.kind === 'literal') mentions.push({ ref, literal: other.value });
  };
  if (node.kind === 'ref') mentions.push({ ref: node, gate });
  else if (node.kind === 'not') mention(node.operand, gate, mentions);
  else if (node.kind === 'and' || node.kind === 'or') for (const it of node.operands) mention(it, gate, mentions);
  else if (node.kind === 'in') {
    mention(node.first, gate, mentions);
    for (const item of node.list) typed(node.first, item);
  } else if (node.kind === 'chain') {
    let left = node.first;
    mention(left, gate, mentions);
    for (const { operand } of node.links) {
      mention(operand, gate, mentions);
      typed(left, operand);
      typed(operand, left);
      left = operand;
    }
  }
}
