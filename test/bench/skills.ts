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
