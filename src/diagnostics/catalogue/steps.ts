import type { Name } from '../../ir/index.js';
import { listOf } from '../suggest.js';
import { error, mend } from './define.js';

const hi = '- { id: greet, action: utter_hi }';
const route = (branches: string) => ({ steps: `- id: route\n  noop: true\n  next:\n${branches}` });

export const steps = {
  'empty-block': error<{ id: string }>({
    word: ({ id }) => ({ message: `The block \`${id}\` has no steps.`, help: 'List them under `steps:`.' }),
    explanation: 'A block needs at least one step.',
    failing: { prose: ':::ordered_block id=main\nsteps: []\n:::' },
    fixed: { steps: hi },
  }),

  'too-many-steps': error<{ id: string }>({
    word: ({ id }) => ({
      message: `The block \`${id}\` is past the limit of 10,000 steps.`,
      help: 'Split it, and join the parts with `call` or `link`.',
    }),
    explanation: 'A block may hold at most 10,000 steps.',
    failing: {
      summary: 'A block of 10,001 steps.',
      make: () => ({ steps: Array.from({ length: 10_001 }, (_, n) => `- { id: s${n}, noop: true }`).join('\n') }),
    },
    fixed: { steps: hi },
  }),

  'no-step-kind': error<{ id: string; kinds: readonly string[] }>({
    word: ({ id, kinds }) => ({
      message: `The step \`${id}\` does not say what it does.`,
      help: `Add one of ${listOf(kinds, 'or')}.${/^end$/i.test(id) ? ' The last step is spelt `END`.' : ''}`,
    }),
    explanation: 'Each step but `END` has one kind key. One that only branches has `noop: true`.',
    ...mend({ steps: '- { id: route, next: END }' }, 'next', 'noop: true, next'),
  }),

  'two-step-kinds': error<{ id: string; first: Name; second: Name }>({
    word: ({ id, first, second }) => ({
      message: `The step \`${id}\` has both \`${first.name}\` and \`${second.name}\`, and could do only one.`,
      help: /^(collect,(utter|action)|(utter|action),collect)$/.test(`${first.name},${second.name}`)
        ? 'A `collect` step names its question with `utterance`.'
        : 'Split it into two steps.',
      related: [{ span: first.span, message: 'the other kind' }],
    }),
    explanation: 'A step does one thing, so that the order of things is always written down.',
    ...mend({ steps: '- { id: ask, collect: size, utter: utter_ask_size }' }, 'utter:', 'utterance:'),
  }),

  'misplaced-key': error<{ name: string; kind: string; owner: string | undefined }>({
    word: ({ name, kind, owner }) => ({
      message: `\`${name}\` would have no effect on this \`${kind}\` step.`,
      help: owner
        ? `Only \`${owner}\` steps take it.`
        : kind === 'link'
          ? 'A `link` never returns. Use `call` to go on afterwards.'
          : 'Give the step another id: `END` only ends the block.',
    }),
    explanation: 'Each kind of step takes its own fields.',
    ...mend({ steps: '- { id: ask, collect: size, optional: true }' }, ', optional: true', ''),
  }),

  'fallback-not-last': error({
    word: () => ({
      message: 'This fallback always matches, so the branches below it would never be tried.',
      help: 'Put it last.',
    }),
    explanation: 'Branches are tried in order. An `else`, or a `then` without `if`, ends the list.',
    failing: route('    - else: END\n    - { if: session.demo.done, then: END }'),
    fixed: route('    - { if: session.demo.done, then: END }\n    - else: END'),
  }),

  'mixed-branch': error({
    word: () => ({
      message: '`else` shares an item with another branch.',
      help: 'Start a new item for it: `- else: <step>`.',
    }),
    explanation: 'Each item of `next` is `{ if, then }` or, last, a fallback.',
    ...mend(route('    - if: session.demo.done\n      then: END\n      else: END'), '  else', '- else'),
  }),

  'copied-entry': error<{ written: string }>({
    word: ({ written }) => ({
      message: `\`set_memory\` writes only literals, so it would store the words \`${written}\`.`,
      help: 'Read that entry where you need it, or copy it in a tool.',
    }),
    explanation: 'Unlike `parameters`, `set_memory` takes no references.',
    ...mend({ steps: '- { id: note, set_memory: { city: session.project.city } }' }, 'session.project.city', 'Oslo'),
  }),

  'confirmed-hook': error<{ tool: string }>({
    word: ({ tool }) => ({
      message: `\`${tool}\` runs inside a \`set\`, where the user cannot be asked to confirm.`,
      help: 'Remove `requires_confirmation`, or run the tool from a step under another name.',
    }),
    explanation: 'A `run_after_setting_` tool checks a value as it is written, and cannot wait for an answer.',
    ...mend(
      {
        steps: '- { id: ask, collect: iban }',
        front: 'tool_constraints:\n  - run_after_setting_iban: { requires_confirmation: true }',
      },
      'requires_confirmation: true',
      'on_failure: utter_bad_iban',
    ),
  }),

  'endless-loop': error<{ ids: readonly string[] }>({
    word: ({ ids }) => ({
      message: `No branch leads out of the loop through ${listOf(ids)}, so the block could never end.`,
      help: 'Add a branch to `END`, or to a step outside the loop.',
    }),
    explanation: 'From every step there must be a way to `END`, a `link` or a hangup.',
    ...mend({ steps: '- { id: greet, action: utter_hi, next: greet }' }, 'next: greet', 'next: END'),
  }),

  'call-cycle': error<{ names: readonly string[] }>({
    word: ({ names }) => ({
      message: `This call leads back to its caller, through ${listOf(names)}, so it would fail.`,
      help: 'To repeat steps, jump back with `next`. To hand over for good, use `link`.',
    }),
    explanation: "A running block or skill cannot be called again. A precondition's `resolve_with` counts as a call.",
    ...mend({ steps: `${hi}\n- { id: again, call: main }` }, '\n- { id: again, call: main }', ''),
  }),
};
