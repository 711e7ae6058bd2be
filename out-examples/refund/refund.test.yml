- name: the fee is disclosed before consent is asked for
  tools: { find_order: { sets: { total: 59 } } }
  steps:
    - activate: { skill: refund, values: { order_id: A-1042, reason: unwanted } }
      expect: { called: [find_order], said: [utter_return_fee, utter_ask_consent] }
    - set: { agreed: true }
      expect: { refused: not_asked }
    - message: Yes, go ahead.
    - set: { agreed: true }
      expect: { called: [{ pay_back: { order: A-1042, reason: unwanted } }], at: null }

- name: a faulty item is described first, and a no pays nothing
  steps:
    - activate: { skill: refund, values: { order_id: A-1042, reason: faulty } }
      expect: { at: refund/main/describe_fault }
    - call: pay_back
      expect: { refused: out_of_order }
    - set: { fault: The lid is cracked. }
    - message: No, I will keep it.
    - set: { agreed: false }
      expect: { called: [], at: null }
