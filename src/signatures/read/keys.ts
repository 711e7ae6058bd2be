import { ts } from 'ts-morph';
import { descendants, trace } from './syntax.js';

/** The strings that an expression can be. `args` is the tool's first parameter, whose type the session enforces. */
export function stringsOf(checker: ts.TypeChecker, start: ts.Node, args: ts.Node | undefined): string[] | undefined {
  const strings: string[] = [];
  const branches = new Set([start]);
  for (const branch of branches) {
    const value = trace(checker, branch).findLast(ts.isExpression) ?? branch;
    if (ts.isStringLiteralLike(value)) {
      strings.push(value.text);
    } else if (ts.isConditionalExpression(value)) {
      branches.add(value.whenTrue).add(value.whenFalse);
    } else {
      const type = checker.getTypeAtLocation(value);
      const members = type.isUnion() ? type.types : [type];
      if (!members.every((member) => member.isStringLiteral()) || !isTrueToType(checker, value, args)) return undefined;
      strings.push(...members.map((member) => member.value));
    }
  }
  return strings;
}

/** Whether it is made of constants and `args` alone. Anywhere else, a cast may have put a value outside its type. */
function isTrueToType(checker: ts.TypeChecker, expression: ts.Node, args: ts.Node | undefined): boolean {
  const parts = new Set([expression]);
  for (const part of parts) {
    for (const node of [part, ...descendants(part)]) {
      if (ts.isCallLikeExpression(node) || ts.isSpreadElement(node)) return false;
      if (ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type)) return false;
      const declaration = ts.isIdentifier(node) ? trace(checker, node)[1] : undefined;
      const variable = ts.findAncestor(declaration, (up) => !isPartOfPattern(up));
      if (variable && ts.isParameter(variable) && variable !== args) return false;
      if (!variable || !ts.isVariableDeclaration(variable)) continue;
      const loop = variable.parent.parent;
      const source = ts.isForOfStatement(loop) ? loop.expression : variable.initializer;
      if (!source || !(ts.getCombinedNodeFlags(variable) & ts.NodeFlags.Const)) return false;
      parts.add(source);
    }
  }
  return true;
}

const isPartOfPattern = (node: ts.Node): boolean =>
  ts.isBindingElement(node) || ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node);
