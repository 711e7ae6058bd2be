- name: a skill has only its own tools, and the model not those that are hidden from it
  steps:
    - activate: shop
    - call: elsewhere
      by: app
      expect: { refused: not_available }
    - call: audit
      expect: { refused: not_available }
    - call: run_after_setting_code
      expect: { refused: not_available }
    - call: audit
      by: app
      expect: { called: [audit] }

- name: the text admits a step tool by reference, or by its bare name if it has a gate
  steps:
    - activate: shop
      expect: { offers: [search, price, stock] }
    - call: weigh
      expect: { refused: out_of_order }

- name: a step tool is out of order while a step that runs it can be reached, also through a call
  steps:
    - activate: shop
    - enter: check
      expect: { offers: [search] }
    - call: stock
      expect: { refused: out_of_order }
    - advance: true
      expect: { at: shop/inner/hold, offers: [search, price] }
    - advance: true
      expect: { at: shop/check/ask, offers: [search, price, stock] }

- name: the app is exempt from the order, but not from the gate
  memory: { project.open: false }
  steps:
    - activate: shop
    - enter: check
    - call: price
      by: app
      expect: { called: [price], at: shop/check/talk }
    - call: stock
      by: app
      expect: { refused: gate_closed }

- name: a blocked step runs once a tool opens its gate
  memory: { project.open: false }
  tools: { search: { sets: { project.open: true } } }
  steps:
    - activate: shop
    - enter: check
    - advance: true
    - advance: true
      expect: { waiting: blocked, shows: [session.project.open] }
    - retry: true
      expect: { refused: not_available }
    - call: search
      expect: { called: [search, stock, weigh] }

- name: only a step that may need a tool lets the model call one from another branch
  tools: { lock: { sets: { locked: true } } }
  steps:
    - activate: lock
      expect: { at: lock/main/tell, offers: [] }
    - set: { told: true }
      expect: { at: lock/main/review, offers: [lock] }
    - call: load
      expect: { refused: out_of_order }
    - call: lock
      expect: { at: null }

- name: the model enters what the text refers to or, from the prose, what nothing refers to
  steps:
    - activate: shop
    - enter: inner
      expect: { refused: not_available }
    - enter: aside
      expect: { refused: not_available }
    - enter: free
      expect: { said: [utter_free], at: shop }
    - enter: check
    - enter: free
      expect: { refused: not_available }
    - enter: aside
      expect: { at: shop/aside/talk }
    - advance: true
      expect: { at: shop/check/talk, visited: [] }

- name: an open question is asked again after a sibling block
  steps:
    - activate: shop
    - enter: check
    - advance: true
    - advance: true
    - enter: free
      by: app
      expect: { said: [utter_free, utter_ask_size] }

- name: a held call runs with exactly its arguments, and says how it went
  tools: { search: { sets: { found: true } }, refund: [{ returns: { ok: false } }, {}] }
  steps:
    - activate: shop
    - call: search
    - call: { tool: refund, args: { order: 1 } }
      expect: { waiting: confirm, said: [], called: [] }
    - confirm: false
      expect: { refused: not_asked }
    - message: "yes"
    - confirm: true
      expect: { called: [{ refund: { order: 1 } }], said: [utter_sorry], waiting: prose }
    - call: { tool: refund, args: { order: 2 } }
    - confirm: true
      expect: { refused: not_asked }
    - confirm: true
      by: app
      expect: { called: [{ refund: { order: 2 } }], said: [utter_refunded] }

- name: a change withdraws the question, and a write that changes nothing does not
  tools: { search: { sets: { found: true } } }
  steps:
    - activate: { skill: shop, values: { note: a } }
    - call: search
    - call: refund
    - message: "yes"
    - set: { note: a }
      expect: { waiting: confirm }
    - set: { note: b }
      expect: { waiting: prose }
    - confirm: true
      expect: { refused: not_available }

- name: a no to the model's call runs nothing
  tools: { search: { sets: { found: true } } }
  steps:
    - activate: shop
    - call: search
    - call: refund
    - message: "no"
    - confirm: false
      expect: { called: [], waiting: prose }

- name: a validator can refuse the whole set, rewrite the value, and is not run for a clear
  tools: { run_after_setting_code: [{ returns: { error: too short } }, { throws: down }, { sets: { code: ABC } }] }
  steps:
    - activate: shop
    - set: { code: a, note: n }
      expect: { refused: invalid_value, memory: { shop.code: null, shop.note: null } }
    - set: { code: ab }
      expect: { refused: invalid_value }
    - set: { code: abc }
      expect: { called: [run_after_setting_code], memory: { shop.code: ABC } }
    - set: { code: null }
      expect: { called: [] }

- name: a tool's write that breaks a rule fails it, and none of its writes stay
  tools: { load: { sets: { locked: true, shop.found: true } } }
  steps:
    - activate: lock
      expect: { waiting: failed, memory: { lock.locked: null, shop.found: null } }
