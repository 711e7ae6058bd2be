// Conditions: a subset of Python's expressions, loosest binding first.
// `options` is a `GrammarOptions`, and the result an `ExpressionSyntax` (src/parse/grammar.d.ts).

{{
  const CONSTANTS = new Map([
    ['True', true], ['False', false], ['None', null],
    ['true', true], ['false', false], ['null', null],
  ]);
  const KEYWORDS = new Set(['and', 'or', 'not', 'in', 'is']);
  const ESCAPES = { n: '\n', r: '\r', t: '\t' };
}}

{
  let depth = 0;
  const here = () => options.spanOf(offset(), range().end);
  const literal = (value) => ({ kind: 'literal', value, span: here() });
  const junction = (kind, head, tail) => (tail.length === 0 ? head : { kind, operands: [head, ...tail], span: here() });
}

Condition = _ @Or _

Or = head:And tail:(_ "or" !Letter _ @And)* { return junction('or', head, tail); }

And = head:Not tail:(_ "and" !Letter _ @Not)* { return junction('and', head, tail); }

Not
  = "not" !Letter Deeper _ operand:Not { depth--; return { kind: 'not', operand, span: here() }; }
  / Comparison

Comparison = first:Operand rest:(_ @Rest)? {
  return rest === null ? first : { ...rest, first, span: here() };
}

Rest
  = links:Link|1.., _| { return { kind: 'chain', links }; }
  / negated:("not" !Letter _)? "in" !Letter _ list:List { return { kind: 'in', negated: negated !== null, list }; }

Link
  = operator:$("==" / "!=" / "<=" / ">=" / "<" / ">") _ operand:Operand { return { operator, operand }; }
  / "is" !Letter _ negated:("not" !Letter _)? operand:None { return { operator: negated ? '!=' : '==', operand }; }

None = ("None" / "null") !Letter { return literal(null); }

List
  = "[" _ @Items "]"
  / "(" _ !(Literal _ ")") @Items ")"

Items = @Literal|.., _ "," _| _ ("," _)?

Operand
  = "(" Deeper _ inner:Or _ ")" { depth--; return inner; }
  / String
  / Number
  / path:Path !{ return KEYWORDS.has(path); } {
    return CONSTANTS.has(path) ? literal(CONSTANTS.get(path)) : options.path(path, here());
  }

Literal
  = String
  / Number
  / word:Path &{ return CONSTANTS.has(word); } { return literal(CONSTANTS.get(word)); }

Path = $([\p{L}_] [\p{L}\p{M}\p{N}_-]* ("." [\p{L}\p{M}\p{N}_-]+)*)

Number = [+-]? (Digits ("." Digits?)? / "." Digits) ([eE] [+-]? Digits)? !Letter {
  return options.number(text().replaceAll('_', ''), here());
}

Digits = [0-9]+ ("_" [0-9]+)*

String
  = "'" parts:($[^'\\]+ / Escape)* "'" { return literal(parts.join('')); }
  / '"' parts:($[^"\\]+ / Escape)* '"' { return literal(parts.join('')); }

// As in Python, a backslash that starts no escape stays.
Escape
  = "\\" @['"\\]
  / "\\" letter:[nrt] { return ESCAPES[letter]; }
  / "\\" code:("u" @$[0-9a-f]i|4| / "x" @$[0-9a-f]i|2|) { return String.fromCharCode(parseInt(code, 16)); }
  / "\\"

Deeper = "" { options.nest(++depth, offset()); }

Letter = [\p{L}\p{N}_]

_ = [ \t\r\n\u00A0]*
