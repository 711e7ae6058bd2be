import { didYouMean, type Unknown } from '../suggest.js';
import { error, mend } from './define.js';

const playing = (step: string) => ({
  steps: '- { id: greet, action: utter_hi }',
  files: { 'demo.test.yml': `- name: greets\n  steps:\n    - { ${step} }\n` },
});

/** Where the name is right but not whole, as `amount` is for `pay/main/amount` or `pay.amount`. */
function wholeName({ name, known }: Unknown): string | undefined {
  const last = (path: string): string | undefined => path.split(/[./]/).at(-1);
  const [only, other] = [...known()].filter((each) => last(each) === last(name));
  return only && !other ? `Did you mean \`${only}\`?` : undefined;
}

const HINTS: Readonly<Record<string, string>> = {
  place: '`at` is `skill/block/step`, a skill that waits in its prose, or `null`.',
  step: '`visited` lists the ids of steps, without `END`.',
};

export const scenarios = {
  'bad-scenario': error<{ message: string; help?: string }>({
    word: (wording) => wording,
    explanation:
      '`skillc test` plays no scenario of a file that it cannot read in one way only, or that would check nothing.',
    ...mend(playing('activate: demo, cancel: demo'), ', cancel: demo', ''),
  }),

  'unknown-in-scenario': error<Unknown & { kind: string }>({
    word: (facts) => ({
      message: `There is no ${facts.kind} \`${facts.name}\`.`,
      help: wholeName(facts) ?? didYouMean(facts, HINTS[facts.kind]),
    }),
    explanation:
      'A check of a name that does not exist could pass without checking anything. Only a command that is expected ' +
      'to be `refused: not_available` may have one.',
    ...mend(playing('activate: dmeo'), 'dmeo', 'demo'),
  }),

  'scenario-failed': error<{ scenario: string; key: string; restored: boolean }>({
    word: ({ scenario, key, restored }) => {
      const what = key === 'refused' ? 'the answer to this command' : `\`${key}\``;
      if (!restored) return { message: `${scenario}: ${what} is not as expected.` };
      return {
        message: `${scenario}: ${what} differs once the session is saved and restored.`,
        help: 'This is a fault in skillc. Please report it with this scenario.',
      };
    },
    explanation: 'The conversation went otherwise than its scenario says. The scenario stops at that step.',
    ...mend(playing('activate: demo, expect: { said: [] }'), '[]', '[utter_hi]'),
  }),
};
