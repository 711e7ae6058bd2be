// Whole conversations through projects that other people wrote. Each is also played with a restore before every command.
import { expect, it } from 'vitest';
import { playScenarios, renderFailures } from '../../src/scenario/index.js';
import { subjectOf } from '../scenario/refund.js';
import { describeShared, shared } from '../support/shared.js';
import { readSources } from '../support/sources.js';

async function expectToPass(project: string, count: number, text: string): Promise<void> {
  const { passed, failures } = await playScenarios(await subjectOf(readSources(shared('corpus', project))), text);
  expect(renderFailures(failures)).toBe('');
  expect(passed).toBe(count);
}

const FILE_CLAIM = `
- name: a car claim, from the greeting to its submission
  tools:
    list_policies: { returns: { policies: [{ kind: Car, number: P-17 }] } }
    submit_claim:
      - { throws: the claims system is down }
      - { sets: { claim_submitted: true, submitted_claim_number: C-9 } }
  steps:
    - expect: { called: [load_customer_profile], said: [utter_greet], waiting: idle }
    - message: Someone drove into my parked car
    - activate: file_claim
      expect: { said: [utter_claim_recording_notice], at: file_claim, offers: [] }
    - call: submit_claim
      expect: { refused: gate_closed }
    - set: { details_verified: true }
      expect: { refused: not_asked }
    - enter: collect_details
      expect: { called: [list_policies], at: file_claim/collect_details/select_policy }
    - message: The car one
    - set: { policy_num: P-17, policy_name: car }
      expect: { said: [utter_auto_extra_fields], visited: [collect_description], memory: { file_claim.policy_name: Car } }
    - set: { claim_description: Hit while parked }
    - advance: true
      expect: { refused: gate_closed, at: file_claim/collect_details/collect_date }
    - message: On the third of May, at noon
    - set: { incident_date: 05/03/2026, incident_time: noon }
      expect: { at: file_claim/collect_details/collect_auto_fields, shows: [incident_location] }
    - message: Outside my office. Nobody saw it.
    - set: { incident_location: Elm Street, additional_claim_info: No witnesses }
      expect: { visited: [collect_additional, verify_summary] }
    - message: No, it was the fourth
    - set: { incident_date: 05/04/2026 }
      expect: { visited: [collect_date, collect_auto_fields, collect_additional, verify_summary], called: [] }
    - complete: true
      expect: { refused: out_of_order }
    - message: That is right
    - set: { details_verified: true }
      expect: { at: file_claim, offers: [submit_claim] }
    - call: { tool: submit_claim, args: { policy_num: P-99 } }
      expect: { refused: invalid_value }
    - call: &submit { tool: submit_claim, args: { policy_num: P-17 } }
      expect: { said: [utter_confirm_submit_claim], waiting: confirm, called: [] }
    - confirm: true
      expect: { refused: not_asked }
    - message: Go ahead
    - confirm: true
      expect: { called: [submit_claim], said: [], memory: { file_claim.claim_submitted: null } }
    - call: *submit
      expect: { waiting: confirm, called: [] }
    - message: Yes, try again
    - confirm: true
      expect:
        called: [{ submit_claim: { policy_num: P-17 } }]
        said: [utter_claim_submitted]
        memory: { file_claim.submitted_claim_number: C-9 }
    - complete: true
      expect: { waiting: idle, paused: [] }

- name: a home claim passes over the car's questions, and a no submits nothing
  steps:
    - activate: { skill: file_claim, values: { policy_num: P-20, policy_name: Homeowner } }
      expect: { said: [utter_claim_recording_notice, utter_home_extra_fields] }
    - enter: collect_details
    - set: { claim_description: A burst pipe, incident_date: 01/02/2026 }
      expect: { visited: [collect_date, collect_auto_fields, collect_additional] }
    - set: { additional_claim_info: Nothing more }
    - message: Correct
    - set: { details_verified: true }
    - call: submit_claim
    - message: Not yet
    - confirm: false
      expect: { said: [utter_claim_cancelled], called: [], at: file_claim }
`;

const BLOCK_CARD = `
- name: a stolen card is blocked and replaced, around a question on another matter
  tools:
    list_cards: { sets: { cards_loaded: true }, returns: { cards: ["4000111122223333"] } }
    block_card: { sets: { card_blocked: true } }
    order_replacement_card: { sets: { replacement_ordered: true } }
  steps:
    - expect: { called: [load_customer_profile], said: [utter_greet], waiting: idle }
    - message: My wallet was taken
    - activate: block_card
      expect: { said: [utter_recording_notice], offers: [], hides: [authorities] }
    - set: { block_reason: stolen }
      expect: { said: [utter_stolen_warning], shows: [authorities], hides: [shipping_type] }
    - call: block_card
      expect: { refused: gate_closed }
    - enter: pick_card
      expect: { called: [list_cards], at: block_card/pick_card/select_card }
    - message: First, has any money gone?
    - activate: check_balance
      expect: { paused: [block_card] }
    - cancel: true
    - activate: block_card
      expect: { at: block_card/pick_card/select_card, called: [], said: [], paused: [] }
    - message: The one that ends in 3333
    - set: { selected_card_id: "4000111122223333" }
      expect: { at: block_card, offers: [block_card] }
    - call: block_card
      expect: { refused: invalid_value }
    - set: { selected_card_label: "*3333" }
    - set: { card_blocked: true }
      expect: { refused: not_writable }
    - call: order_replacement_card
      expect: { refused: gate_closed }
    - call: { tool: block_card, args: { card: "4000111122223333" } }
      expect: { said: [utter_confirm_block_card], waiting: confirm, called: [] }
    - confirm: true
      expect: { refused: not_asked }
    - message: Yes, block it
    - confirm: true
      expect:
        called: [{ block_card: { card: "4000111122223333" } }]
        said: [utter_card_blocked]
        offers: [block_card, order_replacement_card]
    - message: Send a new one quickly
    - set: { shipping_type: express }
    - call: order_replacement_card
      expect: { called: [order_replacement_card], memory: { block_card.replacement_ordered: true } }
    - complete: true
      expect: { waiting: idle }
`;

describeShared('real projects', () => {
  it('files an insurance claim', () => expectToPass('voice-insurance', 2, FILE_CLAIM));
  it('blocks a bank card', () => expectToPass('voice-banking', 1, BLOCK_CARD));
});
