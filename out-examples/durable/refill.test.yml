- name: stock is reserved and ordered only after a yes
  steps:
    - activate: { skill: refill, values: { medicine: salbutamol } }
      expect: { said: [utter_ask_consent], called: [] }
    - message: Yes, please.
    - set: { agreed: true }
      expect: { called: [reserve_stock, place_order], said: [utter_ordered] }
