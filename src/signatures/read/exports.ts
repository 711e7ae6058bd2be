import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import { Fault } from './fault.js';
import { moduleOf, requireResolved } from './resolved.js';
import { declarationOf, descendants, symbolAt, targetOf, trace } from './syntax.js';

/** A function that a tool file exports. */
export interface Exported {
  /** Its name in the tool file, or the `export *` that brings it. */
  readonly node: ts.Node;
  readonly type: ts.Type;
  /** From the export, through other names for it, to its declaration and then its value. */
  readonly way: readonly ts.Node[];
  readonly declaration: ts.Node;
}

/** The `export *` statements under a file whose modules are not there, which would drop their tools in silence. */
export function brokenStars(checker: ts.TypeChecker, file: ts.SourceFile): Fault[] {
  const files = new Set([file]);
  const faults: Fault[] = [];
  for (const each of files) {
    for (const specifier of starsIn(each)) {
      const module = checker.getSymbolAtLocation(specifier)?.valueDeclaration;
      if (module) files.add(module.getSourceFile());
      else faults.push(new Fault('unresolved-type', specifier, { name: '*', from: specifier.getText().slice(1, -1) }));
    }
  }
  return faults;
}

function starsIn({ statements }: ts.SourceFile): ts.Expression[] {
  const stars = statements.filter(ts.isExportDeclaration).filter((each) => !each.exportClause && !each.isTypeOnly);
  return stars.flatMap(({ moduleSpecifier }) => moduleSpecifier ?? []);
}

/** Nothing for a type, a class or a constant. Throws if it cannot be told whether the export is a function. */
export function exportedBy(checker: ts.TypeChecker, file: ts.SourceFile, symbol: ts.Symbol): Exported | undefined {
  const aliases = aliasesFrom(checker, symbol);
  const node = nodeIn(checker, file, symbol);
  if (!node || aliases.some(ts.isTypeOnlyImportOrExportDeclaration)) return undefined;

  const target = targetOf(checker, symbol);
  if (checker.isUnknownSymbol(target)) {
    const from = aliases.map(moduleOf).findLast(Boolean);
    throw new Fault('unresolved-type', node, { name: symbol.name, ...(from !== undefined && { from }) });
  }
  const declaration = declarationOf(target);
  if (!declaration) return undefined;

  const type = checker.getTypeOfSymbol(target);
  const way = [...aliases, ...(target.declarations ?? []), ...trace(checker, declaration)];
  if (checker.getNonNullableType(type).getCallSignatures().length > 0) return { node, type, way, declaration };
  // These are meant as tools. Left out as constants, they would be asked of the app, and faked by `skillc run`.
  if (type.getProperty('execute') && (type.getProperty('inputSchema') || type.getProperty('parameters'))) {
    throw new Fault('tool-shape', node, { fault: 'wrapped' });
  }
  if (symbol.name === 'default' && holdsFunctions(checker, type))
    throw new Fault('tool-shape', node, { fault: 'default' });
  if (type.flags & ts.TypeFlags.Any && mayBeFunction(checker, declaration)) {
    requireResolved(checker, declaration, new Set());
    throw new Fault('untyped-argument', node, { path: symbol.name });
  }
  return undefined;
}

function holdsFunctions(checker: ts.TypeChecker, type: ts.Type): boolean {
  const fields = (type.getSymbol()?.flags ?? 0) & ts.SymbolFlags.ObjectLiteral ? type.getProperties() : [];
  return fields.some((field) => checker.getTypeOfSymbol(field).getCallSignatures().length > 0);
}

function aliasesFrom(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Declaration[] {
  const aliases = new Set([symbol]);
  for (const alias of aliases) {
    const next = alias.flags & ts.SymbolFlags.Alias ? checker.getImmediateAliasedSymbol(alias) : undefined;
    if (next) aliases.add(next);
  }
  return [...aliases].flatMap(({ flags, declarations = [] }) => (flags & ts.SymbolFlags.Alias ? declarations : []));
}

/** Nothing for what comes by `export type *`. */
function nodeIn(checker: ts.TypeChecker, file: ts.SourceFile, symbol: ts.Symbol): ts.Node | undefined {
  const own = symbol.declarations?.find((declaration) => declaration.getSourceFile() === file);
  if (own) return ts.getNameOfDeclaration(own) ?? own;
  return starsIn(file).find((specifier) => {
    const module = checker.getSymbolAtLocation(specifier);
    return module && checker.tryGetMemberInModuleExports(symbol.name, module) === symbol;
  });
}

/** Of a constant whose type is lost: `process.env.URL` and `new Pool()` are not, `traced(async () => {})` may be. */
function mayBeFunction(checker: ts.TypeChecker, declaration: ts.Node): boolean {
  const value = trace(checker, declaration).findLast(ts.isExpression);
  if (!value || ts.isNewExpression(value)) return false;
  const isCallable = (node: ts.Node): boolean => checker.getTypeAtLocation(node).getCallSignatures().length > 0;
  if (ts.isCallExpression(value)) return value.arguments.some(isCallable);
  const [first] = [value, ...descendants(value)].filter(ts.isIdentifier);
  const from = first && moduleOf(symbolAt(checker, first)?.declarations?.[0] ?? first);
  return isCallable(value) || (from !== undefined && !isBuiltin(from));
}
