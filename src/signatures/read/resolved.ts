// TypeScript reads on past a name that it cannot find: `Omit<Missing, 'id'>` takes anything, and an interface that
// extends `Missing` loses fields. Neither leaves a mark on the type, so the syntax behind a signature is checked.
import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import { Fault } from './fault.js';
import { isAuthored } from './program.js';
import { symbolAt, targetOf } from './syntax.js';

/** A value or a function's result may come from Node or the browser, whose types are not loaded, and do no harm. */
type Mode = 'type' | 'value' | 'result';

/**
 * Throws at the first name that does not resolve, in a declaration or in those that it refers to. The fields of object
 * types are left until a schema has need of them, since `Pick` may drop them.
 */
export function requireResolved(checker: ts.TypeChecker, start: ts.Node, checked: Set<ts.Node>): void {
  const pending = new Map<ts.Node, Mode>([[start, ts.isTypeNode(start) ? 'type' : 'value']]);

  function visit(node: ts.Node, mode: Mode): void {
    if (ts.isTypeLiteralNode(node)) return;
    if (ts.isIdentifier(node)) {
      refer(node, mode);
    } else if (ts.isInterfaceDeclaration(node) || ts.isClassLike(node)) {
      for (const clause of node.heritageClauses ?? []) visit(clause, mode);
    } else if (ts.isFunctionLike(node) && !ts.isIndexSignatureDeclaration(node)) {
      if (node.parameters[0]) visit(node.parameters[0], mode);
      if (node.type) visit(node.type, 'result');
    } else {
      if (ts.isIndexedAccessTypeNode(node) && ts.isLiteralTypeNode(node.indexType))
        refer(node.indexType.literal, 'value');
      const isUse = ts.isShorthandPropertyAssignment(node) || ts.isPropertyAccessExpression(node);
      const declared = isUse ? undefined : (node as ts.NamedDeclaration).name;
      node.forEachChild((child) => {
        if (child !== declared) visit(child, mode === 'value' && ts.isTypeNode(child) ? 'type' : mode);
      });
    }
  }

  function refer(name: ts.Node, mode: Mode): void {
    if (ts.isConstTypeReference(name.parent)) return;
    const symbol = symbolAt(checker, name);
    const target = symbol && targetOf(checker, symbol);
    if (target && !checker.isUnknownSymbol(target) && !isStandIn(target)) {
      const declarations = (target.declarations ?? []).filter((each) => !ts.isSourceFile(each) && !pending.has(each));
      for (const declaration of declarations) pending.set(declaration, mode === 'result' ? mode : 'value');
      return;
    }
    const from = moduleOf(symbol?.declarations?.[0] ?? name);
    if (mode === 'type' || (from !== undefined && !isBuiltin(from))) {
      throw new Fault('unresolved-type', name, { name: name.getText(), ...(from !== undefined && { from }) });
    }
  }

  for (const [node, mode] of pending) {
    // A package is taken on trust, but for what its interfaces inherit.
    if (!checked.has(node) && (isAuthored(node.getSourceFile()) || ts.isInterfaceDeclaration(node))) visit(node, mode);
  }
  for (const [node, mode] of pending) if (mode !== 'result') checked.add(node);
}

/** TypeScript makes up a symbol for a type that it cannot find. */
const isStandIn = (symbol: ts.Symbol): boolean => !!(symbol.flags & ts.SymbolFlags.TypeAlias) && !symbol.declarations;

/** The module that an import or a re-export names. */
export function moduleOf(node: ts.Node): string | undefined {
  const holder = ts.findAncestor(node, (up) => 'moduleSpecifier' in up || ts.isImportTypeNode(up));
  const specifier =
    holder && ts.isImportTypeNode(holder) ? holder.argument : (holder as ts.ExportDeclaration)?.moduleSpecifier;
  return specifier?.getText().slice(1, -1);
}
