import { didYouMean, type Unknown } from '../suggest.js';
import { error } from './define.js';

const fixed = { prose: 'Greet the user.' };

export const guarantees = {
  'unknown-in-rule': error<Unknown & { kind: string; skill: string }>({
    word: (facts) => ({
      message: `There is no ${facts.kind} \`${facts.name}\` in a run of \`${facts.skill}\`.`,
      help: didYouMean(facts),
    }),
    explanation: 'A rule about a tool that does not exist could never be broken, so `skillc verify` would prove it.',
    failing: { summary: 'A rule in `guarantees.yml` with `tool: chrage` where the tool is `charge`.' },
    fixed,
  }),

  'empty-rule': error<{ name: string }>({
    word: ({ name }) => ({
      message: `The rule \`${name}\` demands nothing, so it would always be proved.`,
      help: 'Add `after`, `only_if` or `at_most_once: true`.',
    }),
    explanation: 'A rule says what must be so when its tool runs.',
    failing: { summary: 'A rule in `guarantees.yml` with only `name`, `skill` and `tool`.' },
    fixed,
  }),
};
