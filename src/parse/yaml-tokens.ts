import { Composer, type CST, type Document, isCollection, Lexer, Parser, type YAMLError } from 'yaml';
import { LIMITS } from './limits.js';

/** The package's own check for duplicate keys is quadratic, so the converter does that. */
const OPTIONS = { uniqueKeys: false, prettyErrors: false, logLevel: 'silent', schema: 'core', merge: false } as const;

/** Tokens take several times the memory of nodes, so a long list or map is composed this many items at a time. */
const BATCH = 500;

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

export interface Composed {
  readonly documents: readonly Document.Parsed[];
  /** The first. After it, the parser's view of the text is no longer the author's. */
  readonly error: YAMLError | undefined;
  /** By the token of a long collection, the items that belong after its first. */
  readonly batches: ReadonlyMap<CST.Token | undefined, readonly unknown[]>;
}

/** The first two documents, or the offset at which nesting passes the limit. */
export function compose(text: string): Composed | number {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const batches = new Map<CST.Token, unknown[]>();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // Beside the collections, the stack holds the document and one scalar.
    if (parser.stack.length > LIMITS.nesting + 2) return parser.offset;
    if (tokens.at(-1)?.type === 'error') break;
    const top = parser.stack.at(-1);
    if (top && 'items' in top && top.items.length > BATCH) {
      const error = takeBatch(top, batches);
      if (error) return { documents: [], error, batches };
    }
  }
  tokens.push(...parser.end());
  const [first, second] = composer(batches.size > 0).compose(tokens, true, text.length);
  return { documents: [first, second].filter((it) => it !== undefined), error: first?.errors[0], batches };
}

/** The package would keep every error, each with a stack trace, and has no option to stop at the first. */
function composer(keepSourceTokens: boolean): Composer {
  const made = new Composer({ ...OPTIONS, keepSourceTokens });
  const hook = made as unknown as { onError(at: unknown, code: string, message: string, warning?: boolean): void };
  const { onError } = hook;
  let failed = false;
  hook.onError = (at, code, message, warning) => {
    if (!warning && !failed) onError(at, code, message);
    failed ||= !warning;
  };
  return made;
}

/** The first item stays, since only it has no comma, and so do the last two, which the parser may still change. */
function takeBatch(collection: Collection, batches: Map<CST.Token, unknown[]>): YAMLError | undefined {
  const taken = collection.items.splice(1, BATCH - 2);
  const value = { ...collection, items: [{ ...collection.items[0] }, ...taken] } as Collection;
  // An item without tokens before its key is taken to start where the one above it ends.
  const { start, key } = collection.items[1] ?? {};
  if (key && start?.length === 0) start.push({ type: 'space', offset: key.offset, indent: 0, source: '' });

  // A parser of its own closes the batch, as the end of the collection would.
  const parser = new Parser();
  parser.stack.push({ type: 'document', offset: 0, start: [] }, value);
  const tokens: CST.Token[] = [];
  if (value.type === 'flow-collection') {
    value.end = [];
    tokens.push(...parser.next(value.start.source === '{' ? '}' : ']'));
  }
  const [document] = composer(false).compose([...tokens, ...parser.end()]);
  const items = batches.get(collection) ?? [];
  if (isCollection(document?.contents)) items.push(...document.contents.items.slice(1));
  batches.set(collection, items);
  return document?.errors[0];
}
