import type { Span } from '../../ir/index.js';
import { closest, listOf, nearKey } from '../suggest.js';
import { error, mend, warning } from './define.js';

const prose = 'Greet the user.';
const QUOTE = 'Put the value in quotes if it holds `: ` or starts with a sign such as `{`, `@`, `*` or a backtick.';
const LAYOUTS = {
  'project memory': "The project's file maps each entry to its attributes, without `schema:`.",
  'skill memory': "A skill's file starts with `schema:`, and has its entries under `public:` or `private:`.",
  responses: 'Start the file with `responses:`, and indent the responses under it.',
};
const SYNTAX_HELP = new Map([
  ['TAG', 'Write `not` for a negation, or put text in quotes.'],
  ['CODE_FENCE', 'Remove this line, and the one that closes it.'],
  ['BULLET', 'Write `- ` here.'],
  ['NO_SPACE', 'Put a space after the colon.'],
  ['INDENT', 'Line it up with the key above. If it is text, put the whole value in quotes.'],
  ['OPEN_QUOTE', 'Close it, and indent each further line of the value.'],
  ['MULTIPLE_DOCS', 'Remove this `---`.'],
]);
/** Where a key of the language belongs, for when it stands elsewhere. */
const HOMES = [
  [/^(if|then|else)$/, "A branch is an item under a step's `next:`, as in `- { if: <condition>, then: <step> }`."],
  [
    /^(requires|requires_confirmation|on_success|on_failure)$/,
    "It belongs under the tool's name, in `tool_constraints` in the frontmatter.",
  ],
  [/^engine_managed$/, 'It belongs under `routing`.'],
] as const;
type KeyFacts = { name: string; keys: readonly string[]; where: string };

function keyHelp({ name, keys }: KeyFacts): string {
  const home = keys.includes('description') ? HOMES.find(([key]) => key.test(name)) : undefined;
  if (keys.includes('precondition') && /^(if|when|condition)$/.test(name)) return 'Did you mean `requires`?';
  if (home) return home[1];
  const likely = nearKey(name, keys) ?? closest(name, keys);
  if (/^\w+:\S/.test(name)) return 'Put a space after the colon.';
  return likely ? `Did you mean \`${likely}\`?` : `The keys here are ${listOf(keys)}.`;
}

export const yaml = {
  'yaml-syntax': error<{ cause: string; detail: string }>({
    word: ({ cause, detail }) => ({
      message: `This YAML cannot be read: ${detail}.`,
      help: SYNTAX_HELP.get(cause) ?? `Check the indentation. ${QUOTE}`,
    }),
    explanation: 'Frontmatter, blocks and `.yml` files are YAML 1.2. Only the first error in each is reported.',
    ...mend(
      { steps: '- id: talk\n  instructions: Ask this: which card?' },
      'Ask this: which card?',
      '"Ask this: which card?"',
    ),
  }),

  'tab-in-yaml': error<{ tab: boolean }>({
    word: ({ tab }) => ({
      message: tab
        ? 'This line is indented with a tab, so its depth is unknown.'
        : 'This is a no-break space, which YAML reads as a letter.',
      help: tab
        ? 'Indent YAML with plain spaces.'
        : 'Replace each with a plain space. They often come with text from a web page.',
    }),
    explanation:
      'YAML nests by spaces alone, since editors differ on the width of a tab. A no-break space neither indents nor follows a colon.',
    ...mend({ prose, files: { 'memory.yml': 'city:\n\ttype: text\n' } }, '\t', '  '),
  }),

  'curly-quotes': error({
    word: () => ({ message: 'Curly quotes do not quote anything here.', help: 'Use straight quotes: \' or ".' }),
    explanation: 'Word processors put in curly quotes. They are fine in text, but not around a name or a condition.',
    ...mend({ prose: 'if: session.demo.size == ‘large’\nMention the fee.' }, '‘large’', "'large'"),
  }),

  'duplicate-key': error<{ name: string; first: Span }>({
    word: ({ name, first }) => ({
      message: `The key \`${name}\` appears twice, so one of its values would be lost.`,
      help: 'Remove one. If this starts a new item of a list, put `- ` before it.',
      related: [{ span: first, message: 'first here' }],
    }),
    explanation: 'A map holds each key once. Join two conditions with `and`.',
    ...mend(
      { prose, front: 'requires: session.project.known\nrequires: session.project.adult' },
      '\nrequires:',
      ' and',
    ),
  }),

  'too-deep': error({
    word: () => ({ message: 'This is nested past the limit of 100 levels.', help: 'Flatten it.' }),
    explanation: 'A condition or a YAML value may nest at most 100 levels deep.',
    failing: { summary: 'A condition in 101 parentheses.', prose: `if: ${'('.repeat(101)}True${')'.repeat(101)}\nHi.` },
    fixed: { prose },
  }),

  'too-many-aliases': error({
    word: () => ({ message: 'The aliases here expand past the limit of 100 uses.', help: 'Write some values out.' }),
    explanation:
      'Aliases of aliases can make a small file huge, so they may expand only as far as the `yaml` package allows.',
    failing: {
      summary: 'An anchor with 200 aliases.',
      prose,
      files: { 'agent.yml': `a: &a x\nb: [${'*a, '.repeat(200)}]` },
    },
    fixed: { prose },
  }),

  'wrong-shape': error<{ label: string; expected: string; found: string }>({
    word: ({ label, expected, found }) => ({
      message: `${label ? `\`${label}\`` : 'This'} must be ${expected}, but is ${/^(map|list)$/.test(found) ? 'a ' : ''}${found}.`,
      help: found === 'map' && /^(text|a condition)$/.test(expected) ? QUOTE : undefined,
    }),
    explanation: 'Each key takes one shape of value. A boolean may also be written `yes`, `no`, `on` or `off`.',
    ...mend({ prose, front: 'hidden: maybe' }, 'maybe', 'true'),
  }),

  'wrong-layout': error<{ layout: keyof typeof LAYOUTS }>({
    word: ({ layout }) => ({
      message: `This is not the layout of a ${layout} file, so nothing in it would count.`,
      help: LAYOUTS[layout],
    }),
    explanation: Object.values(LAYOUTS).join(' '),
    ...mend({ prose, files: { 'responses.yml': 'utter_hi: [Hello.]\n' } }, 'utter_hi', 'responses:\n  utter_hi'),
  }),

  'unknown-key': error<KeyFacts>({
    word: (facts) => ({
      message: `\`${facts.name}\` is not a key of ${facts.where}, so what it says would be lost.`,
      help: keyHelp(facts),
    }),
    explanation:
      'A misspelt key could remove a guard. In steps, branches and tool constraints any unknown key is an error; elsewhere, a near miss of a known one, or a key that holds a gate.',
    ...mend({ prose, front: 'require: session.project.signed_in' }, 'require:', 'requires:'),
  }),

  'ignored-key': warning<KeyFacts>({
    word: (facts) => ({
      message: `\`${facts.name}\` is not a key of ${facts.where}, and is ignored.`,
      help: keyHelp(facts),
    }),
    explanation: 'The key has no effect. If other software reads it, silence the warning.',
    ...mend({ prose, front: 'owner: cards team' }, 'owner', '# owner'),
  }),

  'missing-key': error<{ name: string; where: string }>({
    word: ({ name, where }) => ({ message: `${where} needs \`${name}\`.`, help: `Add \`${name}:\`.` }),
    explanation: 'The key has no default.',
    ...mend({ steps: '- { action: utter_hi }' }, '{', '{ id: greet,'),
  }),

  'shallow-key': error<{ name: string; parent: string | undefined; each?: string }>({
    word: ({ name, parent, each }) => ({
      message: parent
        ? `\`${name}\` is not under \`${parent}\`, so it would not apply there.`
        : `\`${name}\` stands where a name should, so it would apply to nothing.`,
      help: parent
        ? `Indent it further than \`${parent}\`.`
        : `Indent it further than the name above it. Each item is ${each}.`,
    }),
    explanation: 'Settings, attributes and branches are indented under the key that they belong to.',
    ...mend(
      { prose: 'Call @tool.pay.', front: 'tool_constraints:\n  - pay:\n    requires: session.project.ok' },
      ' requires',
      '   requires',
    ),
  }),

  'cut-by-comment': warning({
    word: () => ({
      message: 'YAML reads the rest of this line as a comment, so the text ends before it.',
      help: 'Put the value in quotes.',
    }),
    explanation: 'Outside quotes, a `#` after a space starts a comment.',
    ...mend({ steps: '- id: talk\n  instructions: Read out form #12.' }, 'Read out form #12.', '"Read out form #12."'),
  }),

  'inexact-number': error<{ written: string }>({
    word: ({ written }) => ({
      message: `The number \`${written}\` cannot be kept as written.`,
      help: 'If it is an id or a code, put it in quotes.',
    }),
    explanation: 'Values are JSON: no infinity, no NaN, no integer past 2^53 and no leading zeros.',
    ...mend({ steps: '- { id: note, set_memory: { zip: 01234 } }' }, '01234', '"01234"'),
  }),
};
