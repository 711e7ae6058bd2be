import { ts } from 'ts-morph';
import type { Json, Schema } from '../../ir/index.js';
import { LIMITS } from '../../parse/limits.js';
import { describeField } from './docs.js';
import { Fault } from './fault.js';
import { isGenerated } from './generated.js';
import { patternOf } from './pattern.js';
import { isAuthored } from './program.js';
import { requireResolved } from './resolved.js';
import { unite } from './unite.js';

const { TypeFlags: Is, ElementFlags } = ts;
const ABSENT = Is.Undefined | Is.Void | Is.Never;
const PRIMITIVE = Is.StringLike | Is.NumberLike | Is.BooleanLike;

/** Types that share parts double in size at each level when written out. */
const MAX_PARTS = 20_000;

/** A part of the arguments: its path, and the nearest syntax of the authors' own. */
interface Where {
  readonly path: string;
  readonly node: ts.Node;
}

/** The JSON Schema of a tool's arguments. Throws a `Fault` if there is none. */
export function schemaOf(checker: ts.TypeChecker, root: ts.Type, start: Where, checked: Set<ts.Node>): Schema {
  const open = new Set<ts.Type>();
  const names = new Map<ts.Type, string>();
  const $defs: Record<string, Schema> = {};
  let parts = 0;

  const notJson = (type: ts.Type, { path, node }: Where): Fault =>
    new Fault('not-json', node, { path, type: checker.typeToString(type) });

  function convert(type: ts.Type, at: Where): Schema {
    if (++parts > MAX_PARTS || open.size > LIMITS.nesting) throw new Fault('signature-too-large', start.node, {});
    if (type.flags & Is.Any && type !== checker.getAnyType()) {
      throw new Fault('unresolved-type', at.node, { name: at.path });
    }
    if (type.flags & (Is.Any | Is.Unknown) || isOurJson(type)) return {};
    if (type.flags & Is.Null) return { type: 'null' };
    if (type.isStringLiteral() || type.isNumberLiteral()) return only(type.value);
    if (type.flags & Is.BooleanLiteral) return only(checker.typeToString(type) === 'true');
    if (type.isUnion()) return unite(presentIn(type).map((member) => convert(member, at)));
    if (type.flags & Is.TemplateLiteral) return { type: 'string', pattern: patternOf(type as ts.TemplateLiteralType) };
    if (type.flags & Is.StringLike) return { type: 'string' };
    if (type.flags & Is.NumberLike) return { type: 'number' };
    if (type.flags & Is.NonPrimitive) return { type: 'object', properties: {}, additionalProperties: {} };
    if (type.flags & Is.Instantiable) {
      const constraint = checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? convert(constraint, at) : {};
    }
    // A brand, as in `string & { __brand: 'Iban' }`, exists only for the type checker.
    const branded = type.isIntersection() && type.types.find((part) => part.flags & PRIMITIVE || isList(part));
    if (branded) return convert(branded, at);
    if (type.flags & (Is.Object | Is.Intersection)) return structure(type, at);
    throw notJson(type, at);
  }

  const isList = (type: ts.Type): boolean => checker.isArrayType(type) || checker.isTupleType(type);

  /** Every cycle passes through an object or a list, which then goes under `$defs`. */
  function structure(type: ts.Type, at: Where): Schema {
    if (open.has(type) && !names.has(type)) names.set(type, nameFor(type, at.path, names));
    if (!names.has(type)) {
      open.add(type);
      const schema = isList(type) ? list(type as ts.TypeReference, at) : object(type, at);
      open.delete(type);
      const name = names.get(type);
      if (name === undefined) return schema;
      $defs[name] = schema;
    }
    return { $ref: `#/$defs/${names.get(type)}` };
  }

  function list(type: ts.TypeReference, at: Where): Schema {
    const flags = checker.isTupleType(type) ? (type.target as ts.TupleType).elementFlags : [ElementFlags.Rest];
    const types = checker.getTypeArguments(type).slice(0, flags.length);
    const fixed = flags.filter((flag) => flag & ElementFlags.Fixed).length;
    if (flags.slice(0, fixed).some((flag) => flag & ElementFlags.Variable)) throw notJson(type, at);
    const schemas = types.map((item, n) => convert(item, { ...at, path: `${at.path}[${n < fixed ? n : ''}]` }));
    const minItems = flags.filter((flag) => flag & ElementFlags.Required).length;
    const items = schemas[fixed];
    return {
      type: 'array',
      ...(fixed > 0 && { prefixItems: schemas.slice(0, fixed) }),
      ...(minItems > 0 && { minItems }),
      ...(items ? { items } : { maxItems: fixed }),
    };
  }

  function object(type: ts.Type, at: Where): Schema {
    if (hasBehaviour(checker, type)) throw notJson(type, at);
    const properties: [string, Schema][] = [];
    const required: string[] = [];
    for (const field of checker.getPropertiesOfType(type)) {
      const inner = enter(`${at.path}.${field.name}`, field.declarations, at);
      const fieldType = checker.getTypeOfSymbol(field);
      const isOptional = field.flags & ts.SymbolFlags.Optional || mayBeAbsent(fieldType);
      if (isKeyedBySymbol(field) || (isOptional && presentIn(fieldType).length === 0)) continue;
      const description = describeField(checker, field);
      properties.push([field.name, { ...convert(fieldType, inner), ...(description && { description }) }]);
      if (!isOptional) required.push(field.name);
    }
    const others = checker.getIndexInfosOfType(type).flatMap(({ type: value, declaration }) => {
      const inner = enter(`${at.path}[…]`, declaration && [declaration], at);
      return presentIn(value).length > 0 ? convert(value, inner) : [];
    });
    return {
      type: 'object',
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
      additionalProperties: others.length > 0 && unite(others),
    };
  }

  function enter(path: string, declarations: readonly ts.Declaration[] | undefined, outer: Where): Where {
    const authored = declarations?.filter((declaration) => isAuthored(declaration.getSourceFile())) ?? [];
    for (const declaration of authored) {
      if (ts.isPropertySignature(declaration) && !declaration.type)
        throw new Fault('untyped-argument', declaration, { path });
      requireResolved(checker, declaration, checked);
    }
    return { path, node: authored[0] ?? outer.node };
  }

  const schema = convert(root, start);
  return names.size > 0 ? { ...($defs[names.get(root) ?? ''] ?? schema), $defs } : schema;
}

export const presentIn = (type: ts.Type): ts.Type[] => membersOf(type).filter(({ flags }) => !(flags & ABSENT));

const membersOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
const mayBeAbsent = (type: ts.Type): boolean => membersOf(type).some(({ flags }) => flags & (Is.Undefined | Is.Void));
const only = (value: Json): Schema => ({ type: typeof value as 'string' | 'number' | 'boolean', enum: [value] });
const isKeyedBySymbol = ({ escapedName }: ts.Symbol): boolean => String(escapedName).startsWith('__@');

function isOurJson({ aliasSymbol }: ts.Type): boolean {
  return aliasSymbol?.name === 'Json' && !!aliasSymbol.declarations?.some(isGenerated);
}

/** Functions, instances of classes, and the likes of `Date` and `Map`. */
function hasBehaviour(checker: ts.TypeChecker, type: ts.Type): boolean {
  const parts = type.isIntersection() ? type.types : [type];
  if (parts.some((part) => (part.getSymbol()?.flags ?? 0) & ts.SymbolFlags.Class)) return true;
  if (type.getCallSignatures().length + type.getConstructSignatures().length > 0) return true;
  return type.getSymbol()?.name === 'Error' || checker.getPropertiesOfType(type).some(isMethod);
}

const isMethod = ({ flags }: ts.Symbol): boolean => !!(flags & ts.SymbolFlags.Method);

/** The type's own name or, if it has none, that of the field where it comes round again. */
function nameFor(type: ts.Type, path: string, taken: ReadonlyMap<ts.Type, string>): string {
  const given = (type.aliasSymbol ?? type.getSymbol())?.name ?? '';
  const word = /^(?!(Readonly)?Array$)[A-Za-z]\w*$/.test(given)
    ? given
    : (path.match(/[A-Za-z]\w*/g)?.at(-1) ?? 'args');
  const name = word.charAt(0).toUpperCase() + word.slice(1);
  return [...taken.values()].includes(name) ? `${name}_${taken.size}` : name;
}
