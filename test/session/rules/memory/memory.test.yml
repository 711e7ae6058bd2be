- name: unambiguous spellings are taken, and no others
  steps:
    - activate: kinds
    - set: { count: " 42 ", rate: "1.50", flag: "False", case: CD, loose: "42" }
      expect: { memory: { kinds.count: 42, kinds.rate: 1.5, kinds.flag: false, kinds.case: cd, kinds.loose: "42" } }
    - set: { count: "1,000" }
      expect: { refused: invalid_value }
    - set: { count: "" }
      expect: { refused: invalid_value }
    - set: { count: "007" }
      expect: { refused: invalid_value }
    - set: { flag: 1 }
      expect: { refused: invalid_value }
    - set: { word: 42 }
      expect: { refused: invalid_value }
    - set: { items: a }
      expect: { refused: invalid_value }
    - set: { case: Ab }
      expect: { refused: invalid_value }
    - set: { count: 1, kinds.count: 2 }
      expect: { refused: invalid_value }

- name: a project entry locks once it leaves its initial value, and cannot be cleared
  steps:
    - set: { member: m1 }
      by: app
    - set: { member: null }
      by: app
      expect: { refused: not_writable }

- name: writable_by binds skills, and not the app
  steps:
    - activate: order
    - set: { tier: gold }
      expect: { refused: not_writable }
    - set: { tier: gold }
      by: app
    - activate: kinds
    - set: { tier: silver }

- name: false and empty are answers
  steps:
    - activate: order
    - enter: main
    - set: { item: "" }
    - message: "no"
    - set: { gift: false }
      expect: { at: order/main/read_back }

- name: a boolean that is a whole complete_when is ask-only, and needs no message
  steps:
    - activate: order
    - set: { checked: true }
      expect: { refused: not_asked }
    - enter: main
    - set: { item: pen, gift: true }
      by: app
    - set: { checked: true }
      expect: { at: order/wrap/ask_code }

- name: the model may clear consent, which asks for it again
  steps:
    - activate: order
    - enter: main
    - set: { item: pen, gift: true }
      by: app
    - set: { gift: false }
      expect: { refused: not_asked }
    - set: { gift: null }
      expect: { said: [utter_ask_gift], at: order/main/ask_gift }

- name: a message to another question is not consent
  steps:
    - activate: order
    - enter: main
    - set: { item: pen }
    - call: extra
    - message: "yes"
    - confirm: true
    - set: { gift: true }
      expect: { refused: not_asked }

- name: a message from before a pause is not consent after it
  steps:
    - activate: { skill: contract, values: { city: Bern, name: Ada } }
    - message: what kinds are there?
    - activate: kinds
    - activate: { skill: contract, values: { terms: true } }
      expect: { refused: not_asked, at: kinds }

- name: consent to a project entry cannot be given from a digression
  steps:
    - activate: contract
    - activate: kinds
    - set: { terms: true }
      expect: { refused: not_asked }

- name: the answers of an outer block, of one that has passed a call, and of a paused one are fixed
  steps:
    - activate: order
    - enter: main
    - set: { item: pen, gift: true, checked: true }
      by: app
    - set: { item: ink }
      expect: { refused: too_late }
    - set: { code: c }
    - set: { item: ink }
      by: app
      expect: { refused: too_late }
    - activate: { skill: contract, values: { city: Bern } }
    - activate: kinds
    - set: { city: Chur }
      expect: { refused: too_late }

- name: a second enter asks for consent again, and keeps the other answers
  steps:
    - activate: order
    - enter: main
    - set: { item: pen, gift: true, checked: true, code: c, note: n }
      by: app
      expect: { at: order }
    - enter: main
      expect: { at: order/main/ask_gift, memory: { order.item: pen, order.gift: null, order.checked: null } }

- name: what would be too late is a plain write where the waiting step awaits it
  steps:
    - activate: { skill: lookup, values: { ref: A } }
    - set: { ref: B }
      expect: { called: [], visited: [], memory: { lookup.ref: B } }

- name: an unknown outcome stops counting once the tool has answered
  tools: { find: [{ throws: lost }, { returns: { error: no such order } }, {}] }
  steps:
    - activate: { skill: lookup, values: { ref: A } }
    - set: { ref: B }
      expect: { refused: too_late }
    - retry: true
    - set: { ref: B }
      expect: { called: [{ find: { ref: B } }], visited: [ask, find, fix] }

- name: the enum of a list is for its items
  steps:
    - activate: kinds
    - set: { sides: [salad, rice] }
    - set: { sides: [salad, chips] }
      expect: { refused: invalid_value }
