import { expect } from 'vitest';
import { type Example, sourcesOf } from '../../src/diagnostics/example.js';
import { analyze, type Source } from '../../src/index.js';
import type { Skill } from '../../src/ir/index.js';

/** Each diagnostic as its code and the text that it underlines. */
export async function found(example: Example): Promise<string[]> {
  const { diagnostics } = await analyze(sourcesOf(example));
  return diagnostics.map(({ code, excerpt }) => `${code} ${excerpt?.text.slice(excerpt.start, excerpt.end) ?? ''}`);
}

export async function demo(example: Example): Promise<Skill> {
  const { project, diagnostics } = await analyze(sourcesOf(example));
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return project?.skills.get('demo') as Skill;
}

/** A project that uses most of the language. */
export const sample: Source[] = sourcesOf({
  front: `name: Rückgabe
precondition: known
tool_constraints:
  - refund:
      requires: >
        session.demo.agreed == True
        and 0 < session.demo.amount <= 500
      requires_confirmation: { utter_for_confirmation: utter_ask }
utter:
  - utter_bye: { when: "session.demo.reason in ['défaut', '返品']" }`,
  prose: `# Returns

Greet @memory.project.name and enter @block.main. <!-- reviewed -->

if: session.demo.reason == 'défaut'
Apologise,
and offer @skill.sign_in.

\`\`\`text
if: this is only text
\`\`\``,
  steps: `- id: ask
  collect: agreed
  utterance: utter_ask
  ask_before_filling: true
  next:
    - if: session.demo.agreed
      then: talk
    - else: END
- id: talk
  instructions: |
    Ask why.
    Be kind.
  complete_when: session.demo.reason
- { id: note, set_memory: { amount: 20 } }
- { id: pay, execute_tool: refund, parameters: { sum: session.demo.amount, tags: [a, 1] } }
- { id: 5, action: utter_bye }`,
  memory: `agreed: { type: bool }
amount: &number { type: float, llm_settable: yes }
fee: *number
reason: { <<: *number, type: categorical, enum_values: [défaut, 返品, other] }`,
  responses: `utter_ask:
  - text: Refund it, {name}?
    buttons: [{ title: Yes, payload: "set:session.demo.agreed=true" }]
utter_bye: [Bye.]`,
  files: {
    'memory.yml': 'name: { type: text, seed: true }\n',
    'agent.yml':
      'orchestrator:\n  preconditions:\n    known: { satisfied_when: session.project.name, resolve_with: sign_in }\n',
    'skills/sign_in/skill.md':
      '---\ndescription: Signs in.\n---\n:::ordered_block id=main\nsteps:\n  - { id: ask, collect: name }\n:::\n',
  },
});
