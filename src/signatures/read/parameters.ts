import { ts } from 'ts-morph';
import type { Schema } from '../../ir/index.js';
import { Fault } from './fault.js';
import { isGenerated } from './generated.js';
import { isAuthored } from './program.js';
import { requireResolved } from './resolved.js';
import { presentIn, schemaOf } from './schema.js';

const NOTHING: Schema = { type: 'object', properties: {}, additionalProperties: false };
const CONTEXT = new Set(['memory', 'say', 'key', 'signal']);
const LOOSE = ts.TypeFlags.Any | ts.TypeFlags.Unknown;

export interface Parameters {
  readonly schema: Schema;
  /** As shown in messages. */
  readonly text: string;
}

/** What a function of the shape `(args, context)` takes. `name` is where to point if its own syntax is not at hand. */
export function parametersOf(checker: ts.TypeChecker, tool: ts.Type, name: ts.Node, checked: Set<ts.Node>): Parameters {
  const [signature, overload] = tool.getCallSignatures();
  if (!signature || overload) throw new Fault('tool-shape', name, { fault: 'overloads' });

  // Calling a generator runs none of its body, so its step would pass with nothing done.
  const result = signature.getReturnType();
  if (/^(Async)?Generator$/.test(result.getSymbol()?.name ?? '')) {
    throw new Fault('tool-shape', name, { fault: 'generator' });
  }

  const [args, context, extra] = signature.parameters.map((symbol) => {
    const declaration = symbol.valueDeclaration;
    const own = declaration && ts.isParameter(declaration) ? declaration : undefined;
    const node = own && isAuthored(own.getSourceFile()) ? own : name;
    if (own) requireResolved(checker, own, checked);
    const isOptional = !!own && checker.isOptionalParameter(own);
    return { own, node, isOptional, type: checker.getTypeOfSymbol(symbol), isUnused: isUnused(own) };
  });
  const misfit = [args, context].find((each) => each?.own?.dotDotDotToken) ?? (!extra?.isOptional && extra);
  if (misfit) throw new Fault('tool-shape', misfit.node, { fault: 'positional' });
  if (context && !presentIn(context.type).every((type) => takesContext(checker, type))) {
    throw new Fault('tool-shape', context.node, { fault: 'positional' });
  }

  const members = args ? presentIn(args.type) : [];
  if (!args || members.length === 0) return { schema: NOTHING, text: '' };
  const { node, type } = args;
  if (type.flags & LOOSE && args.isUnused) return { schema: NOTHING, text: '' };
  if (isContext(type)) throw new Fault('tool-shape', node, { fault: 'context' });

  const untyped = args.own?.type ? undefined : type.getProperties().find((field) => isImplicit(checker, field));
  if (untyped) throw new Fault('untyped-argument', node, { path: `args.${untyped.name}` });

  const whole = checker.getNonNullableType(type);
  const schema = schemaOf(checker, type.flags & LOOSE ? type : whole, { path: 'args', node }, checked);
  if (Object.keys(schema).length === 0) throw new Fault('untyped-argument', node, { path: 'args' });
  if (!(schema.anyOf ?? [schema]).every((option) => isObject(option, schema))) {
    throw new Fault('tool-shape', node, { fault: 'positional' });
  }
  return { schema: { type: 'object', ...schema }, text: `args: ${show(checker, whole)}` };
}

function isUnused(parameter: ts.ParameterDeclaration | undefined): boolean {
  return /^(_|\{\s*\}$)/.test(parameter?.name.getText() ?? '');
}

/** As `id` is in `function lock({ id })`. */
function isImplicit(checker: ts.TypeChecker, field: ts.Symbol): boolean {
  return !field.declarations && checker.getTypeOfSymbol(field) === checker.getAnyType();
}

/** Also under another name, or as a part of it. */
function isContext(type: ts.Type): boolean {
  return type.getProperties().some(({ name, declarations }) => CONTEXT.has(name) && declarations?.some(isGenerated));
}

/** The session passes the context second, also where a tool asks for a list or a database, or has a default for it. */
function takesContext(checker: ts.TypeChecker, type: ts.Type): boolean {
  const needed = checker.getPropertiesOfType(checker.getApparentType(type));
  return (
    !type.getCallSignatures().length &&
    needed.every(({ name, flags }) => CONTEXT.has(name) || flags & ts.SymbolFlags.Optional)
  );
}

function isObject({ type, $ref }: Schema, { $defs }: Schema): boolean {
  return ($ref ? $defs?.[$ref.slice('#/$defs/'.length)]?.type : type) === 'object';
}

/** With its fields written out, since the name of an interface says nothing beside a step. */
function show(checker: ts.TypeChecker, type: ts.Type): string {
  const flags = ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType | ts.TypeFormatFlags.InTypeAlias;
  const fields = checker.getPropertiesOfType(type).map((field) => {
    const text = checker.typeToString(checker.getTypeOfSymbol(field), undefined, flags);
    const isOptional = field.flags & ts.SymbolFlags.Optional;
    return isOptional ? `${field.name}?: ${text.replace(/ \| undefined$/, '')}` : `${field.name}: ${text}`;
  });
  return type.isUnion() || fields.length === 0
    ? checker.typeToString(type, undefined, flags)
    : `{ ${fields.join('; ')} }`;
}
