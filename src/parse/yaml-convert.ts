import { isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import type { Report } from '../diagnostics/index.js';
import type { Span } from '../ir/index.js';
import { LIMITS } from './limits.js';
import type { YamlField, YamlNode, YamlScalar } from './yaml-node.js';
import type { Composed } from './yaml-tokens.js';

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
  private deepest = 0;
  /** How often aliases repeat the most repeated part of the value being read. */
  private repeats = 1;
  private readonly anchors = new Map<string, { node: YamlNode; height: number; repeats: number; uses: number }>();

  constructor(
    private readonly spanOf: (start: number, end: number) => Span,
    private readonly report: Report,
    private readonly batches: Composed['batches'],
    private readonly ownKeys: readonly string[] | undefined,
  ) {}

  /** A value that was left out takes the span of its `owner`. */
  convert(node: ParsedNode | null, label: string, owner: Span, depth: number): YamlNode {
    const span = node && node.range[1] > node.range[0] ? this.spanOf(node.range[0], node.range[1]) : owner;
    if (!node) return empty(label, span);
    if (isAlias(node)) return this.resolve(node.source, span, depth) ?? empty(label, span);
    // `if: !session.a.b` is a tag to YAML, which would drop the negation.
    if (node.tag && !CORE_TAG.test(node.tag) && (this.ownKeys?.includes(label) ?? true))
      this.fail('TAG', `\`${node.tag}\` is read as a tag`, span);

    const { deepest, repeats } = this;
    this.deepest = depth;
    this.repeats = 1;
    let result: YamlNode;
    if (isScalar(node)) result = this.scalar(node, label, span);
    else if (isMap(node)) result = { kind: 'map', fields: this.fields(node, span, depth), label, span };
    else
      result = {
        kind: 'list',
        items: this.itemsOf(node).map((it) => this.convert(it, label, span, depth + 1)),
        label,
        span,
      };
    if (node.anchor)
      this.anchors.set(node.anchor, { node: result, height: this.deepest - depth, repeats: this.repeats, uses: 1 });
    if (!isScalar(node)) this.limit(depth + 1, span);
    this.deepest = Math.max(deepest, this.deepest);
    this.repeats = Math.max(repeats, this.repeats);
    return result;
  }

  private itemsOf<Node extends YAMLMap.Parsed | YAMLSeq.Parsed>({ items, srcToken }: Node): Node['items'] {
    const batch = this.batches.get(srcToken);
    return batch ? ((items.slice(0, 1) as unknown[]).concat(batch, items.slice(1)) as Node['items']) : items;
  }

  /** Counts repeats by the rule of the `yaml` package, whose own count takes quadratic time. */
  private resolve(name: string, span: Span, depth: number): YamlNode | undefined {
    const anchor = this.anchors.get(name);
    if (!anchor) return void this.fail('BAD_ALIAS', `no anchor \`&${name}\` ends above this alias`, span);
    this.limit(depth + anchor.height, span);
    this.repeats = Math.max(this.repeats, ++anchor.uses * anchor.repeats);
    if (this.repeats <= LIMITS.aliases) return anchor.node;
    if (!this.failed) this.report('too-many-aliases', span, {});
    this.failed = true;
    return undefined;
  }

  private scalar(node: Scalar.Parsed, label: string, span: Span): YamlScalar {
    const text = typeof node.value === 'string' ? node.value : node.source;
    // A tag such as `!!timestamp` makes an object.
    const value = node.value instanceof Object ? text : (node.value as YamlScalar['value']);
    const style = STYLES[node.type ?? 'PLAIN'];
    if (style === 'plain' && text.includes('\u00A0') && !this.failed) this.checkSpaces(span);
    if (style === 'plain' && node.comment && /^ #\d/.test(span.source.text.slice(span.end, span.end + 3))) {
      this.report('cut-by-comment', { ...span, start: span.end + 1, end: span.end + 3 }, {});
    }
    return { kind: 'scalar', value, text, style, label, span };
  }

  /** To YAML a no-break space is a letter, so that it turns an indent or `key: value` into text. */
  private checkSpaces({ source, start, end }: Span): void {
    const startsLine = /(^|\n)[ -]*$|[{,] *$/.test(source.text.slice(Math.max(0, start - 100), start));
    const index = source.text.slice(start, Math.min(end, start + 100)).search(/(?<=^(-|[a-z_]+:)?)\u00A0/);
    if (index < 0 || !startsLine) return;
    this.failed = true;
    this.report('tab-in-yaml', { source, start: start + index, end: start + index + 1 }, { tab: false });
  }

  private fields(map: YAMLMap.Parsed, span: Span, depth: number): Map<string, YamlField> {
    const fields = new Map<string, YamlField>();
    let merged: readonly YamlNode[] = [];
    for (const pair of this.itemsOf(map)) {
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
