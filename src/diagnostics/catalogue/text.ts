import { error, mend, warning } from './define.js';

const skill = (text: string) => ({ files: { 'skills/demo/skill.md': text } });
const block = ':::ordered_block id=main\nsteps:\n  - { id: greet, action: utter_hi }\n:::';
const marked = 'if: session.demo.late\nApologise.';

export const text = {
  'no-frontmatter': error<{ opened: boolean }>({
    word: ({ opened }) => ({
      message: opened ? 'This frontmatter is never closed.' : 'This skill does not start with frontmatter.',
      help: 'Put `name:` and `description:` between two lines of `---`, at the top of the file.',
    }),
    explanation: 'The frontmatter holds the gates of a skill, so the compiler does not guess where it is.',
    ...mend(skill('---\ndescription: A demo.\n\nGreet the user.\n'), 'demo.\n', 'demo.\n---\n'),
  }),

  'reformatted-skill': error({
    word: () => ({
      message:
        'A Markdown formatter, such as Prettier or Biome, seems to have rewritten this file: its YAML has lost its nesting.',
      help: 'Restore the file, and exclude `skill.md` from the formatter, as with `skills/**/*.md` in `.prettierignore`.',
    }),
    explanation:
      'A formatter takes a block for a Markdown list. It indents the closing `:::` and flattens nested keys, so that the steps and gates no longer say what they did.',
    failing: { prose: ':::ordered_block id=main\nsteps:\n\n- id: greet\n  action: utter_hi\n  :::' },
    fixed: { prose: block },
  }),

  'key-in-text': error<{ name: string; inProse: boolean }>({
    word: ({ name, inProse }) => ({
      message: `This ${name === 'id' ? 'step' : `\`${name}\``} is part of the ${inProse ? 'prose' : 'text above it'}, so it would not be enforced.`,
      help: inProse
        ? 'Move it into the frontmatter or a block. If it is only an example, put it in fenced code.'
        : 'Indent it less than that text. If it is meant as words, put it in backticks.',
    }),
    explanation:
      'A gate, a jump or a step that is indented into a `|` or `>` value, or stands in the prose, is only text.',
    ...mend(
      { steps: '- id: talk\n  instructions: |\n    Ask why.\n    complete_when: session.demo.reason' },
      '  complete_when',
      'complete_when',
    ),
  }),

  'empty-skill': error({
    word: () => ({
      message: 'This skill has neither prose nor a block, so it could do nothing.',
      help: 'Write its instructions, or set `disabled: true`.',
    }),
    explanation: 'Headings, comments and blank lines alone are not prose.',
    ...mend({ prose: '# Greeting' }, 'Greeting', 'Greeting\n\nGreet the user.'),
  }),

  'bad-fence': error({
    word: () => ({
      message: 'This fence cannot be read, so its steps would not be enforced.',
      help: 'Write `:::ordered_block id=<id>`, alone on its line.',
    }),
    explanation: 'A line that looks like the start of a block is never taken as prose.',
    ...mend({ prose: block.replace('_', '-') }, 'ordered-', 'ordered_'),
  }),

  'unclosed-block': error<{ id: string }>({
    word: ({ id }) => ({
      message: `The block \`${id}\` is never closed.`,
      help: 'Add a line `:::`, not indented, after its last step.',
    }),
    explanation: 'A block ends at a line of `:::`, which must come before the next block.',
    ...mend({ prose: block.slice(0, -4) }, '}', '}\n:::'),
  }),

  'stray-fence': error({
    word: () => ({
      message: 'This `:::` closes no block, so any steps above it would be read as prose.',
      help: 'Open the block with `:::ordered_block id=<id>`, or remove this line.',
    }),
    explanation: 'A closing fence without an opening one most often means that the opening one was lost.',
    ...mend({ prose: block.slice(block.indexOf('steps')) }, 'steps', ':::ordered_block id=main\nsteps'),
  }),

  'foreign-fence': warning<{ written: string }>({
    word: ({ written }) => ({
      message: `${written} opens no block, so what follows is only text for the model.`,
      help: 'A block opens with `:::ordered_block id=<id>`.',
    }),
    explanation: 'Only `:::ordered_block` means anything to the compiler.',
    ...mend({ prose: ':::note\nBe brief.\n:::' }, ':::note\nBe brief.\n:::', 'Be brief.'),
  }),

  'unclosed-markdown': error<{ kind: 'code' | 'comment' }>({
    word: ({ kind }) => ({
      message: `This ${kind} is never closed, so no block, marker or reference after it would be read.`,
      help: kind === 'code' ? 'Close it with a fence like the one that opens it.' : 'Close it with `-->`.',
    }),
    explanation: 'An open comment or code fence runs to the end of the file.',
    ...mend({ prose: `Be brief.\n\n<!-- for delays\n\n${marked}` }, 'delays', 'delays -->'),
  }),

  'else-marker': error<{ word: string }>({
    word: ({ word }) => ({
      message: `\`${word}:\` is not a marker, so the model would be shown this text at the wrong times.`,
      help: 'Write another `if:`, with `not` or the remaining case.',
    }),
    explanation: 'Each `if:` marker stands alone. There is no `else:` or `elif:` in prose.',
    ...mend({ prose: `${marked}\n\nelse:\nSay thanks.` }, 'else:', 'if: not session.demo.late'),
  }),

  'split-marker': error({
    word: () => ({
      message: 'A marker ends with its line, so this part of the condition would be lost.',
      help: 'Write the whole condition on the line of `if:`.',
    }),
    explanation: 'The lines under a marker are the text that it shows.',
    ...mend({ prose: marked.replace('\n', '\n  and session.demo.large\n') }, '\n  and', ' and'),
  }),

  'marker-as-text': warning<{ inStep: boolean }>({
    word: ({ inStep }) => ({
      message: 'This is plain text, not a marker: the model always sees the lines below it.',
      help: inStep
        ? 'In a block, branch with `next:`.'
        : 'A marker is `if: <condition>`, not indented, at the start of its line.',
    }),
    explanation: "An `if:` that is indented, in a list or in a step's `instructions` hides nothing.",
    ...mend({ prose: `Greet the user.\n\n  ${marked}` }, '  if', 'if'),
  }),

  'empty-marker': warning({
    word: () => ({
      message: 'No text stands under this marker, so it hides nothing.',
      help: 'A marker ends at a blank line or a block. Put its text on the very next line.',
    }),
    explanation: 'The text after the blank line is always shown, and a marker does not gate a block.',
    ...mend({ prose: marked.replace('\n', '\n\n') }, '\n\n', '\n'),
  }),

  'raw-entry-in-prose': warning<{ written: string }>({
    word: ({ written }) => ({
      message: `The model sees \`${written}\` as written, not its value.`,
      help: `Write \`@memory${written.slice('session'.length)}\` to show the value.`,
    }),
    explanation: '`session.` paths belong to conditions and parameters. In text, only `@memory.` is replaced.',
    ...mend({ prose: 'Greet session.project.name.' }, 'session', '@memory'),
  }),

  'unread-reference': warning<{ written: string; fix: string }>({
    word: ({ written, fix }) => ({
      message: `\`${written}\` is not a reference, and stays as written.`,
      help: `Did you mean \`${fix}\`?`,
    }),
    explanation:
      'Text takes `@block.`, `@skill.`, `@tool.` and `@memory.`; a response `{entry}`; and a parameter `session.<scope>.<entry>` as its whole value.',
    ...mend({ prose: 'Call @tools.pay.' }, 'tools', 'tool'),
  }),

  'unclear-trigger': error<{ name: string; both: boolean }>({
    word: ({ name, both }) => ({
      message: `\`${name}\` has ${both ? 'both `on` and' : 'neither `on` nor'} \`when\`, so it is unclear when to say it.`,
      help: 'Give it either `on: activate` or `when: <condition>`.',
    }),
    explanation: 'Each item of `utter` has one trigger. List a response twice to give it two.',
    ...mend({ prose: 'Help.', front: 'utter:\n  - utter_recorded: {}' }, '{}', '{ on: activate }'),
  }),
};
