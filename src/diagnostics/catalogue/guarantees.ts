import { didYouMean, type Unknown } from '../suggest.js';
import { error, mend } from './define.js';

const ruling = (rest: string) => ({
  steps: '- { id: warn, action: utter_terms }\n- { id: pay, execute_tool: charge }',
  files: { 'guarantees.yml': `- { name: terms first, skill: demo, ${rest} }\n` },
});

export const guarantees = {
  'unknown-in-rule': error<Unknown & { kind: string; skill: string }>({
    word: (facts) => ({
      message: `There is no ${facts.kind} \`${facts.name}\` in a run of \`${facts.skill}\`.`,
      help: didYouMean(facts),
    }),
    explanation: 'A rule about a tool that does not exist could never be broken, so `skillc verify` would prove it.',
    ...mend(ruling('tool: chrage, after: [utter_terms]'), 'chrage', 'charge'),
  }),

  'empty-rule': error<{ name: string }>({
    word: ({ name }) => ({
      message: `The rule \`${name}\` demands nothing, so it would always be proved.`,
      help: 'Add `after`, `only_if` or `at_most_once: true`.',
    }),
    explanation: 'A rule says what must be so when its tool runs.',
    failing: ruling('tool: charge'),
    fixed: ruling('tool: charge, after: [utter_terms]'),
  }),
};
