// Proofs rest on this: a use of the context that is not known to be harmless makes the list incomplete.
import { ts } from 'ts-morph';
import { stringsOf } from './keys.js';
import { descendants, isImplementation, isWrapper, symbolAt, trace } from './syntax.js';

/** The values through which memory is reached. */
type Handle = 'context' | 'memory' | 'get' | 'set';

const MEMBERS = new Map<string, Handle | 'harmless'>([
  ['context.memory', 'memory'],
  ['context.key', 'harmless'],
  ['context.signal', 'harmless'],
  ['context.say', 'harmless'],
  ['memory.set', 'set'],
  ['memory.get', 'get'],
]);

export interface Access {
  /** Each key that the tool is seen to read and to write, and where it first does. */
  readonly keys: Readonly<Record<'get' | 'set', ReadonlyMap<string, ts.Node>>>;
  /** It can write no other. */
  readonly complete: boolean;
}

/** Follows the context of a tool through variables, destructuring and calls of functions whose source is there. */
export function accessOf(checker: ts.TypeChecker, tool: ts.Node): Access {
  const keys = { get: new Map<string, ts.Node>(), set: new Map<string, ts.Node>() };
  const args = trace(checker, tool).find(isImplementation)?.parameters[0];
  const followed = new Map<ts.Node, Set<Handle>>();

  // Each of these returns whether it saw all that happens to the handle. None stops early, so that no key is missed.
  function passedTo(callee: ts.Node, position: number, handle: Handle): boolean {
    const target = trace(checker, callee).find(isImplementation);
    if (!target) return false;
    const isOpaque = descendants(target).some((node) => ts.isIdentifier(node) && /^(arguments|eval)$/.test(node.text));
    const parameters = target.parameters.filter(({ name }) => name.getText() !== 'this');
    if (parameters.slice(0, position + 1).some(({ dotDotDotToken }) => dotDotDotToken)) return false;
    const parameter = parameters[position];
    return (!parameter || boundTo(parameter.name, handle)) && !isOpaque;
  }

  function boundTo(name: ts.BindingName, handle: Handle): boolean {
    const handles = followed.get(name) ?? new Set();
    if (handles.has(handle)) return true;
    followed.set(name, handles.add(handle));

    if (ts.isArrayBindingPattern(name)) return false;
    if (ts.isIdentifier(name)) return all(usesOf(checker, name).map((use) => used(use, handle)));
    return all(
      name.elements.map(({ dotDotDotToken, name, propertyName = name }) => {
        const isPlain = !dotDotDotToken && (ts.isIdentifier(propertyName) || ts.isStringLiteral(propertyName));
        return isPlain && member(handle, propertyName.text, (inner) => boundTo(name, inner));
      }),
    );
  }

  function used(node: ts.Node, handle: Handle): boolean {
    const { parent } = node;
    const onward = (inner: Handle): boolean => used(parent, inner);
    if (isWrapper(parent)) return onward(handle);
    if (ts.isPropertyAccessExpression(parent)) return member(handle, parent.name.text, onward);
    if (ts.isElementAccessExpression(parent)) {
      return (
        ts.isStringLiteralLike(parent.argumentExpression) && member(handle, parent.argumentExpression.text, onward)
      );
    }
    if (ts.isVariableDeclaration(parent)) return parent.initializer === node && boundTo(parent.name, handle);
    if (!ts.isCallExpression(parent)) return ts.isVoidExpression(parent) || ts.isTypeOfExpression(parent);
    if (parent.expression === node) return (handle === 'get' || handle === 'set') && note(handle, parent.arguments[0]);
    const before = parent.arguments.slice(0, parent.arguments.indexOf(node as ts.Expression));
    return !before.some(ts.isSpreadElement) && passedTo(parent.expression, before.length, handle);
  }

  function note(method: 'get' | 'set', key: ts.Expression | undefined): boolean {
    const values = key && stringsOf(checker, key, args);
    for (const value of values ?? []) if (key && !keys[method].has(value)) keys[method].set(value, key);
    return values !== undefined;
  }

  const complete = passedTo(tool, 1, 'context');
  return { keys, complete };
}

const all = (results: readonly boolean[]): boolean => results.every(Boolean);

function member(handle: Handle, name: string, follow: (handle: Handle) => boolean): boolean {
  const found = MEMBERS.get(`${handle}.${name}`);
  // Nothing can be written through `get`, wherever it goes.
  return found !== undefined && (found === 'harmless' || follow(found) || found === 'get');
}

/** Every mention of a local variable or a parameter, apart from those in types. */
function usesOf(checker: ts.TypeChecker, name: ts.Identifier): ts.Node[] {
  const symbol = checker.getSymbolAtLocation(name);
  const scope = ts.findAncestor(name, ts.isFunctionLike) ?? name.getSourceFile();
  return descendants(scope).filter(
    (node) =>
      node !== name &&
      ts.isIdentifier(node) &&
      node.text === name.text &&
      symbolAt(checker, node) === symbol &&
      !ts.findAncestor(node, ts.isTypeQueryNode),
  );
}
