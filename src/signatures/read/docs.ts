import { ts } from 'ts-morph';
import { unwrap } from './syntax.js';

export interface Docs {
  readonly description: string;
  readonly readonly: boolean;
  /** From `@param args.<name>` tags. */
  readonly parameters: ReadonlyMap<string, string>;
}

const tidy = (text = ''): string =>
  text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
const textOf = ({ comment }: ts.JSDoc | ts.JSDocTag): string => tidy(ts.getTextOfJSDocComment(comment));

/** The comment nearest above a declaration, or above the statement that exports it by name. */
export function commentOn(node: ts.Node): ts.JSDoc | undefined {
  const own = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc);
  return own ?? (ts.isExportSpecifier(node) && node.parent.elements.length === 1 ? commentOn(node.parent.parent) : own);
}

export function docsOf(comment: ts.JSDoc | undefined): Docs {
  const tags = [...(comment?.tags ?? [])];
  const described = tags.find(({ tagName }) => tagName.text === 'description');
  const parameters = tags.flatMap((tag) => (ts.isJSDocParameterTag(tag) ? [tag, ...nestedIn(tag)] : []));
  return {
    description: [comment, described].flatMap((part) => (part && textOf(part)) || []).join('\n'),
    readonly: tags.some(isReadonly),
    parameters: new Map(
      parameters.map((tag) => [tag.name.getText().replace(/^[^.]*\./, ''), textOf(tag).replace(/^-\s+/, '')]),
    ),
  };
}

function nestedIn({ typeExpression }: ts.JSDocParameterTag): readonly ts.JSDocPropertyLikeTag[] {
  const type = typeExpression?.type;
  return (type && ts.isJSDocTypeLiteral(type) && type.jsDocPropertyTags) || [];
}

/** TypeScript also finds a tag in "is not @readonly", and that would let a correction repeat a side effect. */
function isReadonly(tag: ts.JSDocTag): boolean {
  if (tag.tagName.text.toLowerCase() !== 'readonly') return false;
  const before = tag.getSourceFile().text.slice(tag.parent.getStart(), tag.getStart());
  const isInSentence = textOf(tag) !== '' && !/[\n\r*.][ \t]*$/.test(before);
  return !isInSentence && !/(\b(not?|never)|n't)[\s*]+$/i.test(before);
}

/** A field's doc comment or, in a Zod object, its `.describe('…')`. */
export function describeField(checker: ts.TypeChecker, field: ts.Symbol): string {
  const comment = tidy(ts.displayPartsToString(field.getDocumentationComment(checker)));
  const declaration = field.declarations?.[0];
  if (comment || !declaration) return comment;
  return inlineComment(declaration) || (ts.isPropertyAssignment(declaration) ? described(declaration.initializer) : '');
}

/** TypeScript gives a comment that shares its line with the `{` or the field before to neither field. */
function inlineComment(node: ts.Node): string {
  const before = node.getSourceFile().text.slice(node.getFullStart(), node.getStart());
  const [, text = ''] = /\/\*\*((?:(?!\*\/).)*)\*\/[ \t]*$/s.exec(before) ?? [];
  return tidy(text.replace(/^[ \t]*\* ?/gm, ''));
}

function described(expression: ts.Node): string {
  const call = unwrap(expression);
  if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return '';
  const [text] = call.arguments;
  const isDescription = call.expression.name.text === 'describe' && text && ts.isStringLiteralLike(text);
  return isDescription ? tidy(text.text) : described(call.expression.expression);
}
