import { type Entry, keyOf, type Name, type Span } from '../../ir/index.js';
import type { Slip } from '../../parse/names.js';
import { didYouMean, type Unknown } from '../suggest.js';
import { error, memoryFile, mend, warning } from './define.js';

const hi = '- { id: greet, action: utter_hi }';
const skill = '---\ndescription: Another.\n---\n\nHelp the user.\n';
const files = { 'skills/billing/skill.md': skill };
const billing = {
  ...files,
  'skills/billing/memory.yml': 'schema:\n  private:\n    plan: { type: text, llm_settable: true }\n',
};
const says = (text: string): string => `responses:\n  utter_hi: [${text}]\n`;

const SLIPS: Readonly<Record<Slip, string>> = {
  reference: 'Write the name alone: `@` is for text.',
  sentence: 'Put the words in `responses.yml`, and name that response here.',
  several: 'Give each name an item of its own.',
  call: 'Write the name alone. A step passes arguments under `parameters`.',
  unseen: 'It holds an invisible character: type it again.',
  builtin: 'Write `action: action_listen` to wait for a message, or `action: hangup` to end the session.',
};

export const names = {
  'bad-name': error<{ name: string; slip: Slip }>({
    word: ({ name, slip }) => ({
      message: `\`${name.slice(0, 80)}\` would be taken, whole, as a new name.`,
      help: SLIPS[slip],
    }),
    explanation:
      'A tool, a response or an entry can be declared just by naming it. A gate on `pay()` would leave `pay` open.',
    ...mend(
      { prose: 'Call @tool.pay.', front: 'tool_constraints:\n  - pay(): { requires_confirmation: true }' },
      '()',
      '',
    ),
  }),

  'duplicate-name': error<{ what: string; name: string; first: Span }>({
    word: ({ what, name, first }) => ({
      message: `The ${what} \`${name}\` is defined twice, so one would be lost.`,
      help: 'Rename one, or merge them.',
      related: [{ span: first, message: 'first here' }],
    }),
    explanation: 'A step is unique in its block; a block, an entry and a tool constraint in their skill.',
    ...mend(
      { steps: `${hi}\n- { id: greet, action: utter_bye }` },
      'greet, action: utter_bye',
      'part, action: utter_bye',
    ),
  }),

  'unknown-step': error<Unknown & { block: string; isBlock: boolean }>({
    word: (it) => ({
      message: `The block \`${it.block}\` has no step \`${it.name}\` to go to.`,
      help: it.isBlock ? `\`${it.name}\` is a block: run it with a \`call\` or \`link\` step.` : didYouMean(it),
    }),
    explanation: '`next`, `then` and `else` name a step of the same block, or `END`.',
    ...mend({ steps: `- { id: start, noop: true, next: gret }\n${hi}` }, 'gret', 'greet'),
  }),

  'unknown-block': error<Unknown & { isSkill: boolean }>({
    word: (it) => ({
      message: `This skill has no block \`${it.name}\` for the model to enter.`,
      help: it.isSkill ? `Did you mean \`@skill.${it.name}\`?` : didYouMean(it),
    }),
    explanation: '`@block.` names a block of the same skill.',
    ...mend({ prose: 'Invoke @block.mian.', steps: hi }, 'mian', 'main'),
  }),

  'unknown-skill': error<Unknown>({
    word: (it) => ({ message: `There is no skill \`${it.name}\`.`, help: didYouMean(it) }),
    explanation: "A skill's id is the name of its folder, not its `name`.",
    ...mend({ prose: 'For bills use @skill.biling.', files }, 'biling', 'billing'),
  }),

  'unknown-target': error<Unknown & { kind: string }>({
    word: (it) => ({
      message: `There is no block or skill \`${it.name}\` to ${it.kind}.`,
      help: didYouMean(it, 'A tool is run by `execute_tool`.'),
    }),
    explanation: '`call` and `link` name a block of the same skill, or else a skill.',
    ...mend({ steps: '- { id: hand_over, link: biling }', files }, 'biling', 'billing'),
  }),

  'unknown-response': error<Unknown>({
    word: (it) => ({
      message: `There is no response \`${it.name}\` to say.`,
      help: didYouMean(it, 'Add it to a `responses.yml`.'),
    }),
    explanation: 'Once a project has a `responses.yml`, every response must be in one.',
    ...mend({ steps: hi, responses: 'utter_hey: [Hello.]' }, 'utter_hey', 'utter_hi'),
  }),

  'ambiguous-response': error<{ name: string; definitions: readonly Span[] }>({
    word: ({ name, definitions }) => ({
      message: `Other skills define \`${name}\` differently, so it is unclear which words to say.`,
      help: "Define it in this skill's `responses.yml`, or in the project's.",
      related: definitions.map((span) => ({ span, message: 'defined here' })),
    }),
    explanation: "A skill's own definition wins, then the project's. Failing both, the other skills must agree.",
    ...mend(
      {
        steps: hi,
        files: {
          ...files,
          'skills/billing/responses.yml': says('Hello.'),
          'skills/cards/skill.md': skill,
          'skills/cards/responses.yml': says('Hey.'),
        },
      },
      'Hey.',
      'Hello.',
    ),
  }),

  'unknown-precondition': error<Unknown>({
    word: (it) => ({
      message: `There is no precondition \`${it.name}\`, so nothing would be checked.`,
      help: didYouMean(it, 'Define it under `orchestrator.preconditions` in `agent.yml`.'),
    }),
    explanation: '`precondition` names an item of `orchestrator.preconditions` in `agent.yml`.',
    ...mend(
      {
        prose: 'Help.',
        front: 'precondition: payed',
        files: {
          ...files,
          'agent.yml':
            'orchestrator:\n  preconditions:\n    paid: { satisfied_when: session.project.paid, resolve_with: billing }\n',
        },
      },
      'payed',
      'paid',
    ),
  }),

  'unknown-entry': error<Unknown & { scope: string; nearby: Entry | undefined }>({
    word: (it) => ({
      message: `The entry \`${it.name}\` is not declared for \`${it.scope}\`, so it could never hold a value.`,
      help: it.nearby
        ? `Did you mean \`session.${keyOf(it.nearby)}\`?`
        : didYouMean(it, `Declare it in ${memoryFile(it.scope)}.`),
    }),
    explanation: 'Once a project has a `memory.yml`, every entry must be in one.',
    ...mend({ steps: '- { id: ask, collect: adress }', memory: 'address: { type: text }' }, 'adress', 'address'),
  }),

  'unknown-scope': error<Unknown>({
    word: (it) => ({ message: `The scope \`${it.name}\` is neither a skill nor \`project\`.`, help: didYouMean(it) }),
    explanation: "In `session.<scope>.<entry>`, the scope is a skill's folder name or `project`.",
    ...mend({ prose: 'if: session.dmeo.late\nApologise.' }, 'dmeo', 'demo'),
  }),

  'partial-entry': error<{ written: string; prefix: string }>({
    word: ({ written, prefix }) => ({
      message: `\`${written}\` names no entry.`,
      help: `Write \`${prefix}.<scope>.<entry>\`, where the scope is a skill or \`project\`. No field of an entry can be read.`,
    }),
    explanation: 'A reference has exactly a scope and an entry.',
    ...mend({ prose: 'Greet @memory.name.' }, 'name', 'project.name'),
  }),

  'private-entry': error<{ entry: Entry }>({
    word: ({ entry }) => ({
      message: `\`${keyOf(entry)}\` is private, so only \`${entry.scope}\` may read it.`,
      help: 'Move it under `public:`.',
      related: [{ span: entry.span, message: 'declared here' }],
    }),
    explanation: "A skill reads its own entries, the project's, and the public ones of other skills.",
    ...mend({ prose: 'Their plan is @memory.billing.plan.', files: billing }, 'private', 'public'),
  }),

  'foreign-write': error<{ entry: Entry }>({
    word: ({ entry }) => ({
      message: `Only \`${entry.scope}\` may write \`${keyOf(entry)}\`, so this step could not pass.`,
      help: 'Share the value through an entry of the project.',
    }),
    explanation: "A skill writes only its own entries and the project's.",
    ...mend({ steps: '- { id: ask, collect: session.billing.plan }', files }, 'session.billing', 'session.project'),
  }),

  'loose-constraint': warning<{ name: string; likely: Name }>({
    word: ({ name, likely }) => ({
      message: `Nothing uses the tool \`${name}\`, while \`${likely.name}\` runs without a constraint.`,
      help: `Did you mean \`${likely.name}\`?`,
      related: [{ span: likely.span, message: 'used here' }],
    }),
    explanation: 'A misspelt name in `tool_constraints` declares a second tool, and leaves the real one open.',
    ...mend(
      { prose: 'Call @tool.refund.', front: 'tool_constraints:\n  - refnud: { requires_confirmation: true }' },
      'refnud',
      'refund',
    ),
  }),

  'overridden-lifecycle': warning<{ id: string; winner: string }>({
    word: ({ id, winner }) => ({
      message: `\`${id}\` never runs by itself, since \`${winner}\` takes its place.`,
      help: 'Keep one of them.',
    }),
    explanation: 'Of two lifecycle skills for one moment, the one with the prefix `builtin_` runs.',
    failing: { files: { 'skills/builtin_completed/skill.md': skill, 'skills/default_completed/skill.md': skill } },
    fixed: { files: { 'skills/default_completed/skill.md': skill.replace('Another', 'Wraps up') } },
  }),
};
