import { type Argument, type Entry, type Json, keyOf, type Schema, type Signature } from '../../ir/index.js';
import { closest, didYouMean, listOf, type Unknown } from '../suggest.js';
import { error, type Wording } from './define.js';

export interface Parameter {
  readonly tool: string;
  readonly path: string;
  readonly signature: Signature;
}

/** The frame shows the signature with its fields written out, on the line that declares it. */
function beside({ file, line, text }: Signature): NonNullable<Wording['related']> {
  const source = { path: file, text: '\n'.repeat(line - 1) + text };
  return [{ span: { source, start: line - 1, end: source.text.length }, message: 'its signature' }];
}

const literals = (values: readonly Json[]): string[] => values.map((value) => JSON.stringify(value));

function describeOption({ type, minItems = 0, maxItems, pattern }: Schema): string {
  if (pattern !== undefined) return `a string that matches \`${pattern}\``;
  if (type !== 'array') return type === 'object' ? 'a map' : type === 'null' ? '`null`' : `a ${type}`;
  if (maxItems === undefined) return minItems > 0 ? `a list of ${minItems} or more` : 'a list';
  return `a list of ${minItems < maxItems ? `${minItems} to ` : ''}${maxItems}`;
}

function expected(options: readonly Schema[]): string {
  const each = options.map((option) => (option.enum ? listOf(literals(option.enum), 'or') : describeOption(option)));
  return [...new Set(each)].join(' or ');
}

function describeGiven(given: Argument): string {
  if (given.kind === 'literal') return `this is \`${JSON.stringify(given.value)}\``;
  if (given.kind !== 'entry') return given.kind === 'map' ? 'this is a map' : `this is a list of ${given.items.length}`;
  const { entry } = given;
  return `\`${keyOf(entry)}\` is ${entry.values ? listOf(literals(entry.values), 'or') : `of type \`${entry.type}\``}`;
}

function fixFor(given: Argument, options: readonly Schema[]): string {
  const values = options.flatMap((option) => option.enum ?? []);
  if (given.kind === 'entry' && !given.entry.values && values.length > 0) return 'Give the entry `enum_values`.';
  const value = given.kind === 'literal' ? given.value : undefined;
  const likely = typeof value === 'string' && closest(value, values.map(String));
  if (likely && values.includes(likely)) return `Did you mean \`${likely}\`?`;
  const isBare = typeof value === 'number' || typeof value === 'boolean';
  if (isBare && options.some((option) => option.type === 'string' && !option.enum)) return 'Put it in quotes.';
  return 'Change what the step passes, or the signature.';
}

const shipping = (parameters: string, speeds = 'standard, rush') => ({
  steps: `- id: ask\n  collect: speed\n- id: ship\n  execute_tool: ship\n  parameters: ${parameters}`,
  memory: `speed: { type: categorical, enum_values: [${speeds}] }`,
  files: {
    'skills/demo/tools.ts': `/** Send the parcel. */
export function ship(args: { speed: 'standard' | 'rush'; boxes?: number }) {
  return args;
}
`,
  },
});

const fixed = shipping('{ speed: session.demo.speed, boxes: 2 }');

export const parameters = {
  'missing-parameter': error<Parameter>({
    word: ({ tool, path, signature }) => ({
      message: `\`${tool}\` needs \`${path}\`, and this step does not pass it.`,
      help: 'Add it under `parameters`, or make it optional in the signature.',
      related: beside(signature),
    }),
    explanation: 'A step passes a tool only its `parameters`. The model fills in none.',
    failing: shipping('{ boxes: 2 }'),
    fixed,
  }),

  'unknown-parameter': error<Parameter & Unknown>({
    word: (facts) => ({
      message: `\`${facts.tool}\` takes no \`${facts.path}\`.`,
      help: didYouMean(facts, 'Remove it, or add it to the signature.'),
      related: beside(facts.signature),
    }),
    explanation: "Each key of a step's `parameters`, at any depth, must be in the tool's signature.",
    failing: shipping('{ speed: session.demo.speed, boxs: 2 }'),
    fixed,
  }),

  'parameter-type': error<Parameter & { given: Argument; options: readonly Schema[] }>({
    word: ({ tool, path, signature, given, options }) => ({
      message: `\`${tool}\` takes ${expected(options)} as \`${path}\`, but ${describeGiven(given)}.`,
      help: fixFor(given, options),
      related: beside(signature),
    }),
    explanation:
      'Literals and entries must have the types of the signature; nothing is converted. What an entry of type `any`, `json` or `list` holds is checked when the step runs.',
    failing: shipping('{ speed: session.demo.speed, boxes: two }'),
    fixed,
  }),

  'enum-too-wide': error<Parameter & { entry: Entry; extra: readonly Json[]; options: readonly Schema[] }>({
    word: ({ tool, path, signature, entry, extra, options }) => ({
      message: `\`${keyOf(entry)}\` can be ${listOf(literals(extra), 'or')}, which \`${tool}\` does not take as \`${path}\`.`,
      help: `It takes ${expected(options)}. Widen the signature, or narrow the entry's \`enum_values\`.`,
      related: beside(signature),
    }),
    explanation:
      'A tool must take every value of an entry that a step passes to it, whatever branches lead to the step.',
    failing: shipping('{ speed: session.demo.speed, boxes: 2 }', 'standard, rush, drone'),
    fixed,
  }),
};
