# `skillc test` plays these conversations with the tools faked.
- name: the account is closed only after the customer says yes
  tools:
    get_balance: { sets: { balance: 50 } }
  steps:
    - activate: close_account
      expect: { said: [utter_payout, utter_cannot_be_undone, utter_ask_consent] }
    - call: close_account
      expect: { refused: out_of_order }
    - message: Yes, please.
    - set: { agreed: true }
      expect: { called: [{ close_account: { payout: 50 } }], said: [utter_closed] }

- name: a no closes nothing
  tools:
    get_balance: { sets: { balance: 0 } }
  steps:
    - activate: close_account
      expect: { said: [utter_cannot_be_undone, utter_ask_consent] }
    - message: No, leave it.
    - set: { agreed: false }
      expect: { called: [], at: null }
