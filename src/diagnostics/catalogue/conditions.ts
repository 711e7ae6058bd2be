import type { Entry, Expression, Json } from '../../ir/index.js';
import { didYouMean, listOf, type Unknown } from '../suggest.js';
import { error, mend, quote, spell, warning } from './define.js';

const when = (condition: string, memory?: string) => ({
  prose: `if: ${condition}\nMention the fee.`,
  ...(memory && { memory }),
});
const size = 'size: { type: categorical, enum_values: [small, large], llm_settable: true }';
const SPELLINGS = new Map(
  Object.entries({
    '&&': 'and',
    '&': 'and',
    '||': 'or',
    '|': 'or',
    '!': 'not',
    '=': '==',
    '===': '==',
    '!==': '!=',
    '<>': '!=',
    '=>': '>=',
    '=<': '<=',
    AND: 'and',
    OR: 'or',
  }),
);

function syntaxHelp(found: string, before: string): string {
  const operator = (/[=!<>]*$/.exec(before.slice(-3))?.[0] ?? '') + found;
  const right = SPELLINGS.get(operator) ?? SPELLINGS.get(found);
  if (right) return `Write \`${right}\`.`;
  if (/\bNOT\s*$/.test(before)) return 'Write `not`.';
  if (/\bis( not)?\s*$/.test(before)) return '`is` takes only `None`. Compare other values with `==`.';
  if (/\bin\s*$/.test(before)) return "`in` takes a list of literals, such as `['lost', 'stolen']`.";
  if (found === '@') return 'In a condition, write `session.<scope>.<entry>`, without `@`.';
  if (/^[:`{\\;]$/.test(found)) return `Remove the ${found === '`' ? 'backticks' : `\`${found}\``}.`;
  if (found === '#') return 'In prose, a comment is `<!-- like this -->`.';
  if (found === '[') return 'A list stands only after `in`. To test for an empty one, write `not` before the entry.';
  if (/^\p{L}+$/u.test(found) && !/(session|memory|agent)\./.test(before)) {
    return "A condition is a test such as `session.refund.reason == 'faulty'`, not a sentence.";
  }
  if (/^\p{Lu}\p{Ll}*$/u.test(found) && before.endsWith(' '))
    return 'Join tests with `and` or `or`. The text of a marker goes on the next line.';
  if (found === '') return 'Look for an open quote or parenthesis, or a missing operand.';
  return 'A condition compares entries and literals, and joins tests with `and`, `or` and `not`. It has no calls or arithmetic.';
}

type Typed = Pick<Entry, 'name' | 'type' | 'values'>;
type Side = { expression: Expression; type: string };

function valueHelp({ type, values }: Typed, value: Json): string | undefined {
  if (value === 'None') return 'To clear it, write `null`.';
  if (!values && type !== 'text' && typeof value === 'string' && /^(true|false|[\d.-]+)$/i.test(value))
    return 'Remove the quotes.';
  if (!values) return type === 'text' && typeof value !== 'object' ? 'Put it in quotes.' : undefined;
  if (typeof value !== 'object' && values.includes(String(value))) return 'Put it in quotes.';
  if (typeof value === 'string' && values.every((it) => typeof it === 'string'))
    return didYouMean({ name: value, known: () => values });
  return `Its values are ${listOf(values.map(spell))}.`;
}

export const conditions = {
  'condition-syntax': error<{ found: string; before: string }>({
    word: ({ found, before }) => ({
      message: found ? `This condition cannot be read at \`${found}\`.` : 'This condition ends too soon.',
      help: syntaxHelp(found, before),
    }),
    explanation: "Conditions are a subset of Python's expressions.",
    ...mend(when('session.demo.late && session.demo.large'), '&&', 'and'),
  }),

  'quoted-condition': error({
    word: () => ({
      message: 'In these quotes the condition is one string, which is always true.',
      help: 'Remove the outer quotes.',
    }),
    explanation: 'After an `if:` marker, and under `>` or `|` in YAML, quotes are part of the condition.',
    ...mend(when('"session.demo.late"'), '"session.demo.late"', 'session.demo.late'),
  }),

  'bare-name': error<{ written: string; fix: string; mayBeText: boolean }>({
    word: ({ written, fix, mayBeText }) => ({
      message: `\`${written}\` names no entry: a condition needs the whole path.`,
      help: /^(true|false|none|null)$/i.test(written)
        ? 'The constants are `True`, `False` and `None`.'
        : mayBeText && /^(yes|no)$/i.test(written)
          ? `Write \`${/^y/i.test(written) ? 'True' : 'False'}\`, or \`'${written}'\` for text.`
          : `Write \`${fix}\`${mayBeText ? `, or \`'${written}'\` for text` : ''}.`,
    }),
    explanation: 'In a condition an entry is `session.<scope>.<entry>`, and text is in quotes.',
    ...mend(when("size == 'large'", size), 'size ==', 'session.demo.size =='),
  }),

  'unknown-agent-path': error<Unknown>({
    word: (it) => ({ message: `\`${it.name}\` is not a single value in \`agent.yml\`.`, help: didYouMean(it) }),
    explanation: '`agent.<path>` reads a string, number or boolean under `agent:`, or else at the top of `agent.yml`.',
    ...mend(
      { ...when("agent.langauge == 'en'"), files: { 'agent.yml': 'agent:\n  language: en\n' } },
      'langauge',
      'language',
    ),
  }),

  'nested-chain': error({
    word: () => ({
      message: 'A chain of comparisons cannot stand in the middle of another.',
      help: 'Write the outer chain as two comparisons, joined with `and`.',
    }),
    explanation: 'The middle of a chain is read twice, so nested chains would double in size at each level.',
    ...mend(when('True == (0 < session.demo.n < 9) == session.demo.ok'), 'True == ', ''),
  }),

  'impossible-comparison': error<{ left: Side; right: Side; ordering: boolean; value: Json | undefined }>({
    word: ({ left, right, ordering, value }) => ({
      message: `${quote(left.expression.span)} (${left.type}) and ${quote(right.expression.span)} (${right.type}) can never be ${ordering ? 'ordered' : 'equal'}.`,
      help: ordering
        ? 'Ordering needs two numbers or two strings.'
        : `Comparing never converts. ${typeof value === 'string' && /^(true|false|[\d.-]+)$/i.test(value) ? 'Remove the quotes.' : 'Change the value or the declared type.'}`,
    }),
    explanation: 'The declared types rule this comparison out, so it would give the same answer whatever happens.',
    ...mend(when("session.demo.ok == 'True'", 'ok: { type: bool, llm_settable: true }'), "'True'", 'True'),
  }),

  'not-in-enum': error<{ entry: Entry; value: Json }>({
    word: ({ entry, value }) => ({
      message: `\`${entry.name}\` can never be ${spell(value)}: that is not among its \`enum_values\`.`,
      help: valueHelp(entry, value),
      related: [{ span: entry.span, message: 'declared here' }],
    }),
    explanation: 'An entry with `enum_values` holds one of them, or is unset.',
    ...mend(when("session.demo.size == 'larg'", size), "'larg'", "'large'"),
  }),

  'wrong-value': error<{ entry: Typed; value: Json }>({
    word: ({ entry, value }) => ({
      message: `\`${entry.name}\` (${entry.type}) cannot hold ${spell(value).slice(0, 80)}.`,
      help: valueHelp(entry, value),
    }),
    explanation: "A value in `set_memory`, `initial_value`, `enum_values` or a button's payload must fit its entry.",
    ...mend({ steps: '- { id: note, set_memory: { size: big } }', memory: size }, 'big', 'large'),
  }),

  'none-as-text': warning<{ name: string }>({
    word: ({ name }) => ({
      message: `This gives \`${name}\` the word "None", which counts as set and as true.`,
      help: 'To clear it, write `null`. If the word is meant, put it in quotes.',
    }),
    explanation: '`None` is a constant only in a condition. In YAML it is text.',
    ...mend({ steps: '- { id: reset, set_memory: { reason: None } }' }, 'None', 'null'),
  }),

  'unknown-type': error<Unknown>({
    word: (it) => ({ message: `There is no type \`${it.name}\`.`, help: didYouMean(it) }),
    explanation: 'The types are `text`, `bool`, `int`, `float`, `list`, `json`, `any` and `categorical`.',
    ...mend({ prose: 'Help.', memory: 'city: { type: txt }' }, 'txt', 'text'),
  }),
};
