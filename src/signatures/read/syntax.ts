import { ts } from 'ts-morph';

export type Implementation = ts.FunctionDeclaration | ts.FunctionExpression | ts.ArrowFunction;

/** Syntax that gives the value of the expression inside it. */
export function isWrapper(node: ts.Node): node is ts.Node & { readonly expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

/** In the order of the source. Without recursion, since a long chain of operators nests as deep as it is long. */
export function descendants(node: ts.Node): ts.Node[] {
  const found = [node];
  for (const each of found) each.forEachChild((child) => void found.push(child));
  return found.slice(1).sort((a, b) => a.pos - b.pos);
}

/** What a name refers to. In `{ name }` that is the variable, not the property. */
export function symbolAt(checker: ts.TypeChecker, node: ts.Node): ts.Symbol | undefined {
  const { parent } = node;
  const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
  return isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(node);
}

/** What lies behind imports and re-exports. */
export function targetOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** Follows imports and constants from an expression, as far as its value is certain. Gives each node on the way. */
export function trace(checker: ts.TypeChecker, start: ts.Node): ts.Node[] {
  const way = new Set([start]);
  for (const node of way) {
    const next = stepFrom(checker, node);
    if (next) way.add(next);
  }
  return [...way];
}

function stepFrom(checker: ts.TypeChecker, node: ts.Node): ts.Node | undefined {
  if (isWrapper(node) || ts.isExportAssignment(node)) return node.expression;
  if (ts.isVariableDeclaration(node)) {
    return ts.getCombinedNodeFlags(node) & ts.NodeFlags.Const ? node.initializer : undefined;
  }
  // A property of anything but a module can be given another value.
  const owner = ts.isPropertyAccessExpression(node) && checker.getSymbolAtLocation(node.expression);
  const isOfModule = owner && targetOf(checker, owner).flags & ts.SymbolFlags.ValueModule;
  const symbol = isOfModule || ts.isIdentifier(node) ? symbolAt(checker, node) : undefined;
  return symbol && declarationOf(targetOf(checker, symbol));
}

/** Of an overloaded function, the one with the body. */
export function declarationOf({ declarations, valueDeclaration }: ts.Symbol): ts.Declaration | undefined {
  return declarations?.find(isImplementation) ?? valueDeclaration;
}

export function isImplementation(node: ts.Node): node is Implementation {
  return ts.isArrowFunction(node) || ts.isFunctionExpression(node) || (ts.isFunctionDeclaration(node) && !!node.body);
}
