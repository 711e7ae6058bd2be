import { isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import type { Report } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';
import { LIMITS } from './limits.js';
import type { YamlField, YamlNode, YamlScalar } from './yaml-node.js';

const STYLES = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_FOLDED: 'block',
  BLOCK_LITERAL: 'block',
} as const;

const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/;

/** Turns one document of the `yaml` package into `YamlNode`s. */
export class Converter {
  /** A value was lost, so that reading the rest would report errors that are not there. */
  failed = false;
  /** The first alias. */
  alias: Span | undefined;
  private deepest = 0;
  private readonly anchors = new Map<string, { node: YamlNode; height: number }>();

  constructor(
    private readonly spanOf: (start: number, end: number) => Span,
    private readonly report: Report,
  ) {}

  /** A value that was left out takes the span of its `owner`. */
  convert(node: ParsedNode | null, label: string, owner: Span, depth: number): YamlNode {
    const span = node && node.range[1] > node.range[0] ? this.spanOf(node.range[0], node.range[1]) : owner;
    if (!node) return empty(label, span);
    if (isAlias(node)) return this.resolve(node.source, span, depth) ?? empty(label, span);
    // `if: !session.a.b` is a tag to YAML, which would drop the negation.
    if (node.tag && !CORE_TAG.test(node.tag)) this.fail('TAG', `\`${node.tag}\` is read as a tag`, span);

    const outer = this.deepest;
    this.deepest = depth;
    let result: YamlNode;
    if (isScalar(node)) result = scalar(node, label, span);
    else if (isMap(node)) result = { kind: 'map', fields: this.fields(node, span, depth), label, span };
    else
      result = { kind: 'list', items: node.items.map((it) => this.convert(it, label, span, depth + 1)), label, span };
    if (node.anchor) this.anchors.set(node.anchor, { node: result, height: this.deepest - depth });
    if (!isScalar(node)) this.limit(depth + 1, span);
    this.deepest = Math.max(outer, this.deepest);
    return result;
  }

  private resolve(name: string, span: Span, depth: number): YamlNode | undefined {
    const anchor = this.anchors.get(name);
    this.alias ??= span;
    if (anchor) this.limit(depth + anchor.height, span);
    else this.fail('BAD_ALIAS', `no anchor \`&${name}\` ends above this alias`, span);
    return anchor?.node;
  }

  private fields(map: YAMLMap.Parsed, span: Span, depth: number): Map<string, YamlField> {
    const fields = new Map<string, YamlField>();
    let merged: readonly YamlNode[] = [];
    for (const pair of map.items) {
      const key = this.convert(pair.key, '', span, depth + 1);
      if (key.kind !== 'scalar') {
        this.fail('BAD_KEY', 'a map or a list stands where a key should', key.span);
        continue;
      }
      const value = this.convert(pair.value, key.text, key.span, depth + 1);
      const first = fields.get(key.text)?.key.span;
      if (first) {
        this.failed = true;
        this.report('duplicate-key', key.span, { name: key.text, first });
      } else if (key.text === '<<' && key.style === 'plain') {
        merged = merged.concat(value.kind === 'list' ? value.items : value);
      } else fields.set(key.text, { key: { name: key.text, span: key.span }, value });
    }
    for (const base of merged) {
      if (base.kind === 'map') for (const [name, field] of base.fields) fields.set(name, fields.get(name) ?? field);
      else if (!this.failed) this.fail('BAD_MERGE', '`<<` merges only maps', base.span);
    }
    return fields;
  }

  private limit(depth: number, span: Span): void {
    this.deepest = Math.max(this.deepest, depth);
    if (depth <= LIMITS.nesting || this.failed) return;
    this.failed = true;
    this.report('too-deep', span, {});
  }

  private fail(cause: string, detail: string, span: Span): void {
    this.failed = true;
    this.report('yaml-syntax', span, { cause, detail });
  }
}

function empty(label: string, span: Span): YamlScalar {
  return { kind: 'scalar', value: null, text: '', style: 'plain', label, span };
}

function scalar(node: Scalar.Parsed, label: string, span: Span): YamlScalar {
  const value = node.value as YamlScalar['value'];
  const text = typeof value === 'string' ? value : node.source;
  return { kind: 'scalar', value, text, style: STYLES[node.type ?? 'PLAIN'], label, span };
}
