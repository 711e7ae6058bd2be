- name: money goes back once, for an order that was found, after a yes
  skill: refund
  tool: pay_back
  after: [find_order, utter_ask_consent]
  only_if: session.refund.agreed == True
  at_most_once: true
