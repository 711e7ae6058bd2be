- name: a larger amount brings the warning, and a new question
  memory: { project.customer_id: c1 }
  tools:
    screen_payee: { sets: { cleared: true } }
    send_money: { sets: { reference: T-1 } }
  steps:
    - activate: { skill: transfer, values: { payee: Northwind Ltd, amount: 200 } }
    - enter: send
      expect: { texts: [Send 200 euros to Northwind Ltd?], waiting: confirm }
    - message: Yes, but make it 2000.
    - set: { amount: 2000 }
      expect: { said: [utter_scam_warning, utter_confirm_transfer] }
    - confirm: true
      expect: { refused: not_asked }
    - message: Yes.
    - confirm: true
      expect: { called: [{ send_money: { payee: Northwind Ltd, amount: 2000 } }], at: null }

- name: a payee who fails screening is not paid
  memory: { project.customer_id: c1 }
  tools: { screen_payee: { sets: { cleared: false } } }
  steps:
    - activate: { skill: transfer, values: { payee: Northwind Ltd, amount: 200 } }
    - enter: send
      expect: { at: transfer, shows: [a colleague will call], offers: [] }

- name: a wrong code is asked for again
  steps:
    - activate: transfer
    - message: "000000"
    - set: { code: "000000" }
      expect: { said: [utter_wrong_code, utter_ask_code] }
