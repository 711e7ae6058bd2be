/** A fully controlled skill of ten steps: three collects, four tools, a branch and a disclosure. */
export function tenStepSkill(id: string): string {
  return `---
name: Report a claim
description: Report damage to an insured home and open a claim.
tool_constraints:
  - open_claim:
      requires: session.${id}.statement_accepted == True
---

:::ordered_block id=main
steps:
  - id: find_policy
    execute_tool: find_policy

  - id: ask_cause
    collect: cause
    utterance: utter_ask_cause

  - id: route_by_cause
    noop: true
    next:
      - if: session.${id}.cause == 'flood'
        then: send_plumber
      - else: check_cover

  - id: send_plumber
    execute_tool: dispatch_plumber

  - id: check_cover
    execute_tool: check_cover

  - id: ask_date
    collect: incident_date
    utterance: utter_ask_date

  - id: read_statement
    action: utter_fraud_statement

  - id: accept_statement
    collect: statement_accepted
    utterance: utter_ask_acceptance
    next:
      - if: session.${id}.statement_accepted == True
        then: open_claim
      - else: END

  - id: open_claim
    execute_tool: open_claim

  - id: give_reference
    action: utter_claim_opened
:::
`;
}

/** The files of a project of `count` such skills, `claim_0` and up, by path. */
export function tenStepProject(count: number): Record<string, string> {
  const ids = Array.from({ length: count }, (_, index) => `claim_${index}`);
  return Object.fromEntries(ids.map((id) => [`skills/${id}/skill.md`, tenStepSkill(id)]));
}

/** A skill that is all prose: `sections` parts with lists, emphasis, markers and references, and a code sample. */
function proseSkill(id: string, sections: number): string {
  const section = (n: number): string => `## Case ${n}: damage to room ${n}

Listen first, and **never promise** that a claim will be paid — only an assessor can say so. If the customer’s home
is unsafe, give them the [emergency line](https://example.com/help/${n}) before you ask anything else.

- Ask what happened, and *when*. Set \`cause\` as soon as you know it.
- Look the policy up with @tool.find_policy, and read its number back.
- Keep each answer under ${20 + n} words.

if: session.${id}.cause == 'leak ${n}'
Say that a plumber can come today for the @memory.${id}.cause, and offer @tool.dispatch_plumber.
`;
  return `---
name: Advise on a claim
description: Explain what a home policy covers, and what to do next.
import_tools: [find_policy, dispatch_plumber]
---

${Array.from({ length: sections }, (_, n) => section(n)).join('\n')}
Sum up like this:

\`\`\`text
Cause: burst pipe
Next: a plumber calls within two hours
\`\`\`
`;
}

export function proseProject(count: number, sections: number): Record<string, string> {
  const ids = Array.from({ length: count }, (_, index) => `advice_${index}`);
  return Object.fromEntries(ids.map((id) => [`skills/${id}/skill.md`, proseSkill(id, sections)]));
}

const oneSkill = (steps: readonly string[]): Record<string, string> => ({
  'skills/long/skill.md': `---\ndescription: A long form.\n---\n\n:::ordered_block id=main\nsteps:\n${steps.join('')}:::\n`,
});

/** One block of `count` steps, a multiple of four: questions, branches that skip ahead, tools and responses. */
export function longBlockProject(count: number): Record<string, string> {
  const round = (n: number): string => `  - { id: ask_${n}, collect: answer_${n % 10}, ask_before_filling: true }
  - id: route_${n}
    noop: true
    next:
      - { if: session.long.answer_${n % 10} == 'skip ${n}', then: tell_${n} }
      - else: run_${n}
  - { id: run_${n}, execute_tool: tool_${n} }
  - { id: tell_${n}, action: utter_done_${n} }
`;
  return oneSkill(Array.from({ length: count / 4 }, (_, n) => round(n)));
}

/** One skill that declares `count` entries, and collects each. */
export function manyEntriesProject(count: number): Record<string, string> {
  const names = Array.from({ length: count }, (_, n) => `answer_${n}`);
  const entries = names.map((name) => `    ${name}:\n      type: text\n      description: The ${name}.\n`);
  return {
    ...oneSkill(names.map((name) => `  - { id: ask_${name}, collect: ${name} }\n`)),
    'skills/long/memory.yml': `schema:\n  public:\n${entries.join('')}`,
  };
}
