import { ts } from 'ts-morph';
import { trace } from './syntax.js';

export interface Docs {
  readonly description: string;
  readonly readonly: boolean;
  /** From `@param args.<path>` tags, by that path. */
  readonly parameters: ReadonlyMap<string, string>;
}

const tidy = (text = ''): string =>
  text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
const textOf = ({ comment }: ts.JSDocTag): string => tidy(ts.getTextOfJSDocComment(comment));
const withoutStars = (text: string): string => tidy(text.replace(/^[ \t]*\* ?/gm, ''));

/** The comment nearest above a declaration, or above the statement that exports it by name. */
export function commentOn(node: ts.Node): ts.JSDoc | undefined {
  const own = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc);
  if (own) return isFileHeader(own) ? undefined : own;
  return ts.isExportSpecifier(node) && node.parent.elements.length === 1 ? commentOn(node.parent.parent) : undefined;
}

/** TypeScript gives a licence or a note on the file to whatever comes first, also across a blank line. */
function isFileHeader(comment: ts.JSDoc): boolean {
  const { text } = comment.getSourceFile();
  return text.slice(0, comment.pos).trim() === '' && /^[ \t]*\r?\n\s*\n/.test(text.slice(comment.end));
}

export function docsOf(comment: ts.JSDoc | undefined): Docs {
  const tags = [...(comment?.tags ?? [])];
  const described = tags.find(({ tagName }) => tagName.text === 'description');
  const parameters = tags.flatMap(withNested).filter(ts.isJSDocParameterTag);
  return {
    description: [comment && proseOf(comment), described && textOf(described)].filter(Boolean).join('\n'),
    readonly: tags.some(isReadonly),
    parameters: new Map(
      parameters.map((tag) => [tag.name.getText().replace(/^[^.]*\./, ''), textOf(tag).replace(/^-\s+/, '')]),
    ),
  };
}

/** TypeScript ends the text at any ` @`, which would cut "Call @tool.verify first" short. */
function proseOf(comment: ts.JSDoc): string {
  const { text } = comment.getSourceFile();
  const isWord = (tag: ts.JSDocTag): boolean =>
    /^@\w+\.\w/.test(text.slice(tag.pos, tag.end)) || (ts.isJSDocUnknownTag(tag) && !startsLine(tag));
  const end = comment.tags?.find((tag) => !isWord(tag))?.pos ?? comment.end - '*/'.length;
  return withoutStars(text.slice(comment.pos + '/**'.length, end).replace(/ \*+$/, ''));
}

function withNested(tag: ts.JSDocTag): ts.JSDocTag[] {
  const type = ts.isJSDocParameterTag(tag) ? tag.typeExpression?.type : undefined;
  return [tag, ...((type && ts.isJSDocTypeLiteral(type) && type.jsDocPropertyTags?.flatMap(withNested)) || [])];
}

const textBefore = (tag: ts.JSDocTag): string => tag.getSourceFile().text.slice(tag.parent.pos, tag.pos);
const startsLine = (tag: ts.JSDocTag): boolean => /[\n\r*][ \t]*$/.test(textBefore(tag));

/** TypeScript also finds a tag in "is not @readonly", and that would let a correction repeat a side effect. */
function isReadonly(tag: ts.JSDocTag): boolean {
  if (tag.tagName.text.toLowerCase() !== 'readonly') return false;
  const before = textBefore(tag);
  const isInSentence = textOf(tag) !== '' && !startsLine(tag) && !/\.[ \t]*$/.test(before);
  return !isInSentence && !/(\b(not?|never)|n't)[\s*]+$/i.test(before);
}

/** A field's doc comment or, in a Zod object, its description. */
export function describeField(checker: ts.TypeChecker, { declarations = [] }: ts.Symbol): string {
  for (const declaration of declarations) {
    const description =
      docsOf(commentOn(declaration)).description ||
      inlineComment(declaration) ||
      (ts.isPropertyAssignment(declaration) && described(checker, declaration.initializer)) ||
      (ts.isShorthandPropertyAssignment(declaration) && described(checker, declaration.name));
    if (description) return description;
  }
  return '';
}

/** TypeScript gives a comment that shares its line with the `{` or the field before to neither field. */
function inlineComment(node: ts.Node): string {
  const before = node.getSourceFile().text.slice(node.getFullStart(), node.getStart());
  const [, text = ''] = /\/\*\*((?:(?!\*\/).)*)\*\/[ \t]*$/s.exec(before) ?? [];
  return /^\s*@\w+(\s|$)/.test(withoutStars(text)) ? '' : withoutStars(text);
}

/** The last `.describe('…')` or `.meta({ description: '…' })` in a chain of calls, also behind a constant. */
function described(checker: ts.TypeChecker, schema: ts.Node): string {
  const resolve = (node: ts.Node): ts.Node | undefined => trace(checker, node).at(-1);
  const chain = new Set([resolve(schema)]);
  for (const call of chain) {
    if (!call || !ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) break;
    const { name, expression } = call.expression;
    const [first] = call.arguments;
    const fields = first && name.text === 'meta' && ts.isObjectLiteralExpression(first) ? [...first.properties] : [];
    const field = fields.filter(ts.isPropertyAssignment).find(({ name }) => name.getText() === 'description');
    const given = name.text === 'describe' ? first : field?.initializer;
    if (given) return tidy(stringOf(given));
    chain.add(resolve(expression));
  }
  return '';

  function stringOf(node: ts.Node): string {
    const value = resolve(node);
    if (value && ts.isStringLiteralLike(value)) return value.text;
    const isSum = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
    const parts = isSum ? [node.left, node.right].map(stringOf) : [];
    return parts.every(Boolean) ? parts.join('') : '';
  }
}
