import { Composer, type CST, type Document, Lexer, Parser } from 'yaml';
import type { Report } from '../diagnostics/index.js';
import type { Source, Span } from '../ir/index.js';
import { LIMITS } from './limits.js';
import { Converter } from './yaml-convert.js';
import type { YamlNode } from './yaml-node.js';

/** The package's own check for duplicate keys is quadratic, so the converter does that. */
const OPTIONS = { uniqueKeys: false, prettyErrors: false, logLevel: 'silent', schema: 'core', merge: false } as const;

/**
 * Reads the YAML between two offsets of a source, by default all of it. Gives a null scalar for an empty document, and
 * nothing after reporting one that cannot be read.
 */
export function readYaml(source: Source, report: Report, start = 0, end = source.text.length): YamlNode | undefined {
  const spanOf = (from: number, to: number): Span => ({ source, start: start + from, end: start + to });
  const text = source.text.slice(start, end);
  const tokens = tokenize(text);
  if (typeof tokens === 'number') return report('too-deep', spanOf(tokens - 1, tokens), {});

  const [document, second] = new Composer(OPTIONS).compose(tokens, true, text.length);
  if (!document) return undefined;
  // After the first error, the parser's view of the text is no longer the author's.
  const [error] = document.errors;
  if (error) return void reportSyntax(error.code, error.message, spanOf(...error.pos), report);
  if (second && second.range[1] > second.range[0] + '---\n'.length) {
    const span = spanOf(second.range[0], second.range[0] + 3);
    return report('yaml-syntax', span, { cause: 'MULTIPLE_DOCS', detail: 'a second document starts here' });
  }

  const converter = new Converter(spanOf, report);
  const root = converter.convert(document.contents, '', spanOf(0, 0), 0);
  if (converter.failed) return undefined;
  if (converter.alias && expandsTooFar(document)) return report('too-many-aliases', converter.alias, {});
  return root;
}

/** The syntax tree, or the offset at which nesting passes the limit. */
function tokenize(text: string): CST.Token[] | number {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // Beside the collections, the stack holds the document and one scalar.
    if (parser.stack.length > LIMITS.nesting + 2) return parser.offset;
    if (tokens.at(-1)?.type === 'error') break;
  }
  tokens.push(...parser.end());
  return tokens;
}

function expandsTooFar(document: Document): boolean {
  try {
    document.toJS({ mapAsMap: true });
    return false;
  } catch {
    return true;
  }
}

/** Names the cause where the line shows it, since the parser reports only the effect. */
function reportSyntax(code: string, message: string, span: Span, report: Report): void {
  const { source } = span;
  const lineStart = source.text.lastIndexOf('\n', span.start - 1) + 1;
  const [line = ''] = source.text.slice(lineStart, span.start + 200).split('\n', 1);
  const at = (index: number): Span => ({ source, start: lineStart + index, end: lineStart + index + 1 });
  const indent = /^ *[\t\u00A0]/.exec(line);
  const curly = line.search(/(?<=(:|-) )[“‘]/);
  if (indent) report('tab-in-yaml', at(indent[0].length - 1), { tab: indent[0].endsWith('\t') });
  else if (code === 'TAB_AS_INDENT') report('tab-in-yaml', span, { tab: true });
  else if (curly >= 0) report('curly-quotes', at(curly), {});
  else report('yaml-syntax', span, { cause: code, detail: message.slice(0, 200) });
}
