- name: one order, agreed to, for stock that is reserved
  skill: refill
  tool: place_order
  after: [utter_ask_consent, reserve_stock]
  only_if: session.refill.agreed == True
  at_most_once: true
