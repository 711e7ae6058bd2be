import { awaitedBy, type Entry, type Json, keyOf, type Step } from '../../ir/index.js';
import { listOf } from '../suggest.js';
import { mend, spell, warning } from './define.js';

const hi = '- { id: greet, action: utter_hi }';
const ask = (entry: string, ...branches: string[]): string =>
  `- id: ask\n  collect: ${entry}\n  next:\n${branches.map((branch) => `    - ${branch}`).join('\n')}`;
const on = (condition: string): string => `{ if: session.demo.${condition}, then: END }`;
const block = (id: string, step: string): string => `:::ordered_block id=${id}\nsteps:\n  - { id: go, ${step} }\n:::\n`;
const verify = (front: string) => ({
  'skills/verify/skill.md': `---\ndescription: Verifies.\n${front}---\n\nCall @tool.check_id.\n`,
});

/** Made-up text, which holds a character that no author types, stands for any other. */
function describe(values: ReadonlyMap<Entry, Json>): string {
  const state = (value: Json): string =>
    value === null
      ? 'unset'
      : typeof value === 'string' && /^$|\0|\u{10FFFF}/u.test(value)
        ? 'other text'
        : spell(value);
  return Array.from(values, ([{ name }, value]) => `${name} is ${state(value)}`).join(' and ');
}

/** The values of one enum are all worth naming. Of anything else, a few samples show the gap. */
function listCases(examples: readonly ReadonlyMap<Entry, Json>[]): string {
  const cases = [...new Set(examples.map(describe))];
  const [entry, second] = examples[0]?.keys() ?? [];
  const whole = cases.length <= 3 || (entry?.values && !second);
  return whole ? `when ${listOf(cases, 'or')}` : `when, for example, ${listOf(cases.slice(0, 3), 'or')}`;
}

const REFUSALS = {
  hidden: ['it has `llm_invokable: false`', 'Run it from a step, or let the model call it.'],
  ahead: ['a later step runs it', 'Leave the call to that step, and take it out of this text.'],
  bare: ['a step runs it, and a bare name does not admit it', 'Write it with `@tool.`, or leave the call to its step.'],
} as const;

export const flow = {
  'unreachable-step': warning<{ id: string; more: number }>({
    word: ({ id, more }) => ({
      message: `Nothing leads to the step \`${id}\`, so it never runs${more ? `, nor do ${more} more after it` : ''}.`,
      help: 'Point a `next` at it, or remove it.',
    }),
    explanation: 'A step falls to the one below only if it has no `next`, and is no `link` or hangup.',
    ...mend({ steps: `- { id: start, noop: true, next: END }\n${hi}` }, ', next: END', ''),
  }),

  'unreachable-block': warning<{ id: string }>({
    word: ({ id }) => ({
      message: `The block \`${id}\` is named only from blocks that never run, so it never runs either.`,
      help: `Call it from a step that runs, or write \`@block.${id}\` in the prose.`,
    }),
    explanation: 'Once anything refers to a block, the model may enter it only from there.',
    ...mend(
      { prose: `Help.\n\n${block('first', 'link: second')}\n${block('second', 'link: first')}` },
      'link: first',
      'action: utter_hi',
    ),
  }),

  'dead-branch': warning<{ target: string }>({
    word: ({ target }) => ({
      message: `This branch to \`${target}\` is never taken: those above it take every value that it would.`,
      help: 'Put the narrower test first.',
    }),
    explanation: 'The first branch that matches wins.',
    ...mend({ steps: ask('amount', on('amount > 10'), on('amount > 1000'), 'else: END') }, '> 1000', '> 0'),
  }),

  'unmatched-values': warning<{ id: string; examples: readonly ReadonlyMap<Entry, Json>[] }>({
    word: ({ id, examples }) => ({
      message: `No branch of \`${id}\` matches ${examples.length > 0 ? listCases(examples) : 'some values'}, so the block would fail and cancel its skill.`,
      help: 'Add `- else: <step>` as the last branch.',
    }),
    explanation: 'A list of branches without a fallback must cover every value that can reach it.',
    ...mend(
      { steps: ask('size', on("size == 'small'")), memory: 'size: { type: categorical, enum_values: [small, large] }' },
      'END }',
      'END }\n    - else: END',
    ),
  }),

  'unset-ordering': warning<{ entry: Entry }>({
    word: ({ entry }) => ({
      message: `\`${entry.name}\` can be unset here. This comparison would then have no answer, and the block would fail.`,
      help: `Collect it first, or branch on \`session.${keyOf(entry)} is None\` above.`,
    }),
    explanation: 'An unknown amount must not take the `else` path of `amount > 1000`, so the block fails instead.',
    ...mend({ steps: ask('payee', on('amount > 1000'), 'else: END') }, 'payee', 'amount'),
  }),

  'constant-condition': warning<{ always: boolean }>({
    word: ({ always }) => ({
      message: `This condition is ${always ? 'always' : 'never'} true, whatever the memory holds.`,
      help: "Check `and` against `or`. To test for several values, write `x in ['a', 'b']`.",
    }),
    explanation: "Most often it reads `x == 'a' or 'b'`, where `'b'` alone is true.",
    ...mend(
      { prose: "if: session.demo.reason == 'lost' or 'stolen'\nLock the card." },
      "== 'lost' or 'stolen'",
      "in ['lost', 'stolen']",
    ),
  }),

  'open-gate': warning<{ what: string; entry: Entry }>({
    word: ({ what, entry }) => ({
      message: `The gate of ${what} is open while \`${entry.name}\` is unset, before anything was checked.`,
      help: `Test for the good value with \`==\`, or add \`and session.${keyOf(entry)} is not None\`.`,
    }),
    explanation: 'An unset entry is `None`, which differs from every value.',
    ...mend(
      {
        prose: 'Call @tool.pay.',
        front: "tool_constraints:\n  - pay: { requires: session.project.status != 'blocked' }",
      },
      "!= 'blocked'",
      "== 'clear'",
    ),
  }),

  'stale-answer': warning<{ question: Step; entry: Entry }>({
    word: ({ question, entry }) => ({
      message: `This leads back to \`${question.id}\`, but no step clears \`${entry.name}\`, so the old answer would pass without a new question.`,
      help: `${question.kind === 'collect' ? 'Add `ask_before_filling: true` to that step, or clear' : 'Clear'} ${listOf(awaitedBy(question).map(({ name }) => name))} with \`set_memory\` on the way back.`,
      related: [{ span: question.span, message: 'passes at once' }],
    }),
    explanation: 'A step waits only while it has no answer. Jumping back clears nothing.',
    ...mend({ steps: ask('pin', on("pin == '1234'"), 'else: ask') }, 'pin\n', 'pin\n  ask_before_filling: true\n'),
  }),

  'silent-response': warning<{ name: string; examples: readonly ReadonlyMap<Entry, Json>[] }>({
    word: ({ name, examples }) => ({
      message: `No variant of \`${name}\` applies ${listCases(examples)}, so it would be said without any text.`,
      help: 'Add a variant without a `condition`.',
    }),
    explanation: 'A response whose variants all have a condition must cover every value, or the user hears nothing.',
    ...mend(
      {
        steps: '- { id: ask, collect: fast }\n- { id: tell, action: utter_fee }',
        memory: 'fast: { type: bool }',
        responses: 'utter_fee:\n  - { text: Express costs 5 euros., condition: session.demo.fast }',
      },
      'session.demo.fast }',
      'session.demo.fast }\n  - Standard is free.',
    ),
  }),

  'never-asked': warning<{ id: string; entry: Entry }>({
    word: ({ id, entry }) => ({
      message: `\`${entry.name}\` starts as ${spell(entry.initial)}, which counts as an answer, so \`${id}\` would pass without asking.`,
      help: 'Remove its `initial_value`, or add `ask_before_filling: true` to this step.',
      related: [{ span: entry.span, message: 'declared here' }],
    }),
    explanation: 'A `collect` step asks only while its entry is unset. `false`, `0` and `""` are set.',
    ...mend(
      { steps: '- { id: ask, collect: agreed }', memory: 'agreed: { type: bool, initial_value: false }' },
      ', initial_value: false',
      '',
    ),
  }),

  'refused-tool': warning<{ name: string; why: keyof typeof REFUSALS }>({
    word: ({ name, why }) => ({
      message: `The model is told to call \`${name}\`, but would be refused: ${REFUSALS[why][0]}.`,
      help: REFUSALS[why][1],
    }),
    explanation:
      "The model may call a step's tool only once that step is behind, and only where the text refers to it.",
    ...mend(
      { steps: '- { id: talk, instructions: Call @tool.pay when they agree. }\n- { id: pay, execute_tool: pay }' },
      'Call @tool.pay when',
      'Ask whether',
    ),
  }),

  'unbound-call': warning<{ id: string }>({
    word: ({ id }) => ({
      message: `The model may complete \`${id}\` at will, and this block would go on as if its work were done.`,
      help: `Give \`${id}\` a \`complete_when\` condition, or branch here on what it wrote.`,
    }),
    explanation: 'A hybrid skill without a `complete_when` condition ends whenever the model says so.',
    failing: { steps: `- { id: check, call: verify }\n${hi}`, files: verify('') },
    fixed: {
      steps: `- { id: check, call: verify }\n${hi}`,
      files: verify('complete_when: session.project.verified\n'),
    },
  }),

  'disabled-target': warning<{ id: string }>({
    word: ({ id }) => ({
      message: `\`${id}\` is disabled, so this step would fail and cancel its skill.`,
      help: 'Enable it, or route around this step.',
    }),
    explanation: 'Nothing can start a skill that is `disabled` or `unavailable`.',
    ...mend({ steps: '- { id: check, link: verify }', files: verify('disabled: true\n') }, 'disabled: true\n', ''),
  }),
};
