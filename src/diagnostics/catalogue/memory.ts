import { type Entry, type EntryUse, keyOf, type Span } from '../../ir/index.js';
import { memoryFile, mend, warning } from './define.js';

const shared = (text: string) => ({ 'memory.yml': `${text}\n` });

function declaration({ name, scope, inferred }: Entry): string {
  if (inferred)
    return `The model may not write what a gate reads. Collect \`${name}\`, set it in a step, or name the tool that writes it.`;
  const flags =
    scope === 'project' ? '`seed: true` if the app gives it, or `llm_settable: true`' : '`llm_settable: true`';
  return `Add ${flags} to \`${name}\` in ${memoryFile(scope)}, collect it, or name the tool that writes it with \`@tool.\`.`;
}

export const memory = {
  'unwritable-entry': warning<{ what: string; entry: Entry }>({
    word: ({ what, entry }) => ({
      message: `Neither the model, a step nor a named tool can write \`${keyOf(entry)}\`, so ${what} would wait for ever.`,
      help: declaration(entry),
      related: entry.inferred ? [] : [{ span: entry.span, message: 'declared here' }],
    }),
    explanation:
      'An entry is written by a step, a button or a tool, or by the model if it is `llm_settable`. A tool whose source is not known is taken to write anything.',
    ...mend(
      {
        steps: '- { id: talk, instructions: Ask why., complete_when: session.demo.reason }',
        memory: 'reason: { type: text }',
      },
      'text',
      'text, llm_settable: true',
    ),
  }),

  'unset-placeholder': warning<{ response: string; use: EntryUse }>({
    word: ({ response, use }) => ({
      message: `Nothing sets \`${use.entry.name}\` before this point, so \`${response}\` would be said with a gap.`,
      help: 'Set the entry first, or take it out of the text.',
      related: [{ span: use.span, message: 'empty here' }],
    }),
    explanation: 'An unset entry fills its placeholder with an empty string.',
    ...mend(
      {
        steps: '- { id: ask, collect: name, utterance: utter_ask }',
        memory: 'name: { type: text }',
        responses: 'utter_ask: ["Who is calling, {name}?"]',
      },
      ', {name}',
      '',
    ),
  }),

  'hidden-entry': warning<{ entry: Entry; hidden: Entry }>({
    word: ({ entry, hidden }) => ({
      message: `In \`${entry.scope}\`, a bare \`${entry.name}\` means this entry, so the project's entry of that name is neither read nor written.`,
      help: 'Remove or rename one of them.',
      related: [{ span: hidden.span, message: "the project's entry" }],
    }),
    explanation:
      "A bare name, in a step, a placeholder, a tool or the model's `set`, is the skill's own entry first. An `llm_settable` draft of a write-once project entry, in a skill with a tool that can copy it there, gets no warning.",
    ...mend(
      { prose: 'Help.', memory: 'city: { type: text, pii: true }', files: shared('city: { type: text }') },
      'city: { type: text, pii',
      'branch_city: { type: text, pii',
    ),
  }),

  'written-twice': warning<{ entry: Entry; first: Span }>({
    word: ({ entry, first }) => ({
      message: `\`${keyOf(entry)}\` is locked once it has a value, so this second write would be refused.`,
      help: 'Declare it `mutable: true`.',
      related: [{ span: first, message: 'first written here' }],
    }),
    explanation: 'A project entry that is neither `mutable` nor `llm_settable` is written once.',
    ...mend(
      {
        steps: '- { id: open, set_memory: { stage: open } }\n- { id: close, set_memory: { stage: closed } }',
        files: shared('stage: { type: text }'),
      },
      'text',
      'text, mutable: true',
    ),
  }),

  'barred-write': warning<{ entry: Entry; skill: string }>({
    word: ({ entry, skill }) => ({
      message: `\`${skill}\` may not write \`${keyOf(entry)}\`, so this step would not pass.`,
      help: `Add \`${skill}\` to its \`writable_by\`.`,
      related: [{ span: entry.span, message: 'declared here' }],
    }),
    explanation: '`writable_by` lists the only skills that may write a project entry.',
    ...mend(
      {
        steps: '- { id: mark, set_memory: { verified: true } }',
        files: shared('verified: { type: bool, writable_by: [] }'),
      },
      '[]',
      '[demo]',
    ),
  }),
};
