import type { Span } from '../../ir/index.js';
import type { Example } from '../example.js';
import { didYouMean, listOf, type Unknown } from '../suggest.js';
import { error, warning } from './define.js';

const TOOLS = 'skills/demo/tools.ts';
const CONTEXT = "import type { ToolContext } from '../../generated/types.js';\n\n";

const lock = (parameters = 'args: { id: string }', body = 'return args;'): string =>
  `/** Lock a card. */\nexport function lock_card(${parameters}) {\n  ${body}\n}\n`;

const withTools = (text: string, rest: Example = {}): Example => ({
  prose: 'Help the user with their card.',
  ...rest,
  files: { [TOOLS]: text, ...rest.files },
});

const fixed = withTools(lock());

const using = (call: string): Example =>
  withTools(CONTEXT + lock("_: unknown, { memory }: ToolContext<'demo'>", `memory.${call};`), {
    memory: 'locked: { type: bool }',
  });

const validator = (entry: string, parameters = ''): string =>
  `/** Check the postcode. */\nexport function run_after_setting_${entry}(${parameters}) {}\n`;
const zip = { memory: 'zip: { type: text, llm_settable: true }' };

const SHAPES = {
  overloads: ['This function has overloads, and a tool has one schema.', 'Give it one signature.'],
  positional: ['A tool takes one object of named arguments, and then its context.', 'Write `(args: { … }, context)`.'],
  context: ["A tool's context is its second parameter.", 'Write `(_: unknown, context: ToolContext)`.'],
  generator: [
    'Calling a generator runs none of its body, so its step would pass with nothing done.',
    'Return the result.',
  ],
  wrapped: ['This is an object, and a tool is a function.', 'Export its `execute` function, with a doc comment.'],
  default: ['A default export has no name for steps and the model to call it by.', 'Export it by name.'],
} as const;

export const toolFiles = {
  'tool-syntax': error<{ reason: string }>({
    word: ({ reason }) => ({ message: `This is not valid TypeScript, so no signature can be trusted: ${reason}` }),
    explanation: 'Tool files, and the files of yours that they import, must parse. Type errors are left to `tsc`.',
    failing: withTools(lock('args: { id: string')),
    fixed,
  }),

  'undocumented-tool': error<{ name: string }>({
    word: ({ name }) => ({
      message: `\`${name}\` is exported, so it would be a tool, but no doc comment says what it does.`,
      help: 'Describe it in a `/** … */` comment above it. If it is a helper, do not export it from a tool file.',
    }),
    explanation:
      "Every function that a tool file exports is a tool, and its doc comment is the model's description of it. The comment is required so that no helper is offered to the model by accident.",
    failing: withTools(lock().replace(/.*\n/, '')),
    fixed,
  }),

  'tool-shape': error<{ fault: keyof typeof SHAPES }>({
    word: ({ fault }) => ({ message: SHAPES[fault][0], help: SHAPES[fault][1] }),
    explanation:
      'A tool is a named export with one signature, `(args, context)`. It may leave out either from the end.',
    failing: withTools(lock('args: string')),
    fixed,
  }),

  'unresolved-type': error<{ name: string; from?: string }>({
    word: ({ name, from }) => ({
      message: `\`${name}\`${from ? ` from \`${from}\`` : ''} does not resolve, so a tool's arguments could not be checked.`,
      help: from
        ? 'Check the name and the path, that the package is installed, and `paths` in `tsconfig.json`. Generated types come from `types.js` in the output folder.'
        : 'Declare or import it. The global types of Node and the browser are not loaded.',
    }),
    explanation: 'Every type in a signature must resolve. TypeScript would take one that does not for `any`.',
    failing: withTools(`import type { Card } from './card.js';\n\n${lock('args: Card')}`),
    fixed: withTools(`interface Card {\n  id: string;\n}\n\n${lock('args: Card')}`),
  }),

  'untyped-argument': error<{ path: string }>({
    word: ({ path }) => ({
      message: `\`${path}\` has no type to make a schema from.`,
      help: 'Give it one. If the tool takes no arguments, call its first parameter `_`.',
    }),
    explanation:
      "A tool's arguments need an object type, and each field a type. A field of type `unknown` takes any JSON.",
    failing: withTools(lock('args')),
    fixed,
  }),

  'not-json': error<{ path: string; type: string }>({
    word: ({ path, type }) => ({
      message: `\`${path}\` is of type \`${type}\`, which JSON cannot carry.`,
      help: 'Take strings, numbers, booleans, null, lists and plain objects, and convert them inside the tool.',
    }),
    explanation:
      'Arguments come from the model and are saved in snapshots, as JSON. That leaves out functions, instances of classes, `Date`, `Map`, `Set`, `bigint` and `symbol`.',
    failing: withTools(lock('args: { until: Date }')),
    fixed: withTools(lock('args: { /** An ISO date. */ until: string }')),
  }),

  'signature-too-large': error({
    word: () => ({
      message: 'Written out, this type is past the limit of 20,000 parts or 100 levels.',
      help: 'Take only the fields that the tool needs, as with `Pick`.',
    }),
    explanation: 'The schema of a tool goes to the model whole. A type may hold itself, but not grow without end.',
    failing: withTools(`type Deep<T> = { next?: Deep<T[]> };\n\n${lock('args: Deep<string>')}`),
    fixed: withTools(`type Deep = { next?: Deep };\n\n${lock('args: Deep')}`),
  }),

  'duplicate-tool': error<{ name: string; first: Span }>({
    word: ({ name, first }) => ({
      message: `Two different functions are exported as \`${name}\`, and only one can be the tool.`,
      help: 'Rename or remove one.',
      related: [{ span: first, message: 'the other' }],
    }),
    explanation:
      "The tool files of one folder share their names. Two skills may each have a tool of one name, and a skill's own shadows a shared one.",
    failing: withTools(lock(), { files: { 'skills/demo/tools/cards.ts': lock() } }),
    fixed: withTools("export * from './tools/cards.js';\n", { files: { 'skills/demo/tools/cards.ts': lock() } }),
  }),

  'misspelt-tool': warning<{ name: string; likely: string; definition: Span }>({
    word: ({ name, likely, definition }) => ({
      message: `No tool file exports \`${name}\`, so it is a separate tool that the app must supply.`,
      help: `Did you mean \`${likely}\`?`,
      related: [{ span: definition, message: 'exported here' }],
    }),
    explanation: 'A name that differs from an exported one by a typing slip is seldom meant as a second tool.',
    failing: withTools(lock(), { prose: 'Lock a lost card with @tool.lock_crad.' }),
    fixed: withTools(lock(), { prose: 'Lock a lost card with @tool.lock_card.' }),
  }),

  'tool-cannot-read': error<Unknown & { tool: string; skill: string }>({
    word: (facts) => ({
      message: `\`${facts.skill}\` cannot read \`${facts.name}\`, so \`${facts.tool}\` would throw here.`,
      help: didYouMean(facts, "Another skill's entry must be public, and is read as `<skill>.<entry>`."),
    }),
    explanation:
      'A tool may read the entries of the skill that runs it, those of the project, and the public ones of other skills.',
    failing: using("get('lockd')"),
    fixed: using("get('locked')"),
  }),

  'tool-cannot-write': error<Unknown & { tool: string; skill: string; writers: readonly string[] | undefined }>({
    word: (facts) => ({
      message: `\`${facts.skill}\` cannot write \`${facts.name}\`, so \`${facts.tool}\` would throw here.`,
      help: facts.writers
        ? `Its \`writable_by\` allows ${listOf(facts.writers) || 'no skill'}.`
        : didYouMean(facts, "A tool writes its own skill's entries and the project's."),
    }),
    explanation:
      'A tool may write the entries of the skill that runs it, and those of the project that `writable_by` allows. A shared tool is checked for each skill that names it.',
    failing: using("set('lockd', true)"),
    fixed: using("set('locked', true)"),
  }),

  'validator-without-entry': error<Unknown>({
    word: (facts) => ({
      message: `There is no entry \`${facts.name}\`, so this validator would never run.`,
      help: didYouMean(facts),
    }),
    explanation: '`run_after_setting_<entry>` names an entry of its skill or of the project.',
    failing: withTools(validator('zpi'), zip),
    fixed: withTools(validator('zip'), zip),
  }),

  'validator-with-parameters': error<{ tool: string; entry: string }>({
    word: ({ tool, entry }) => ({
      message: `\`${tool}\` runs without arguments, but its signature requires some.`,
      help: `Read the value with \`context.memory.get('${entry}')\`.`,
    }),
    explanation: 'A validator is passed no arguments. It finds the new value in memory.',
    failing: withTools(validator('zip', 'args: { zip: string }'), zip),
    fixed: withTools(validator('zip'), zip),
  }),

  'unimported-validator': warning<{ name: string }>({
    word: ({ name }) => ({
      message: `No skill names \`${name}\`, so it never runs.`,
      help: 'List it under `import_tools` in each skill that sets the entry.',
    }),
    explanation: 'A shared validator, like any shared tool, exists only for the skills that name it.',
    failing: { ...zip, prose: 'Ask for the postcode.', files: { 'tools.ts': validator('zip') } },
    fixed: {
      ...zip,
      front: 'import_tools: [run_after_setting_zip]',
      prose: 'Ask for the postcode.',
      files: { 'tools.ts': validator('zip') },
    },
  }),
};
