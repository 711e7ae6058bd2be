- name: an optional parameter that is unset is left out, and blocks nothing
  steps:
    - activate: { skill: quote, values: { sum: 500 } }
      expect: { called: [{ rate: { sum: 500 } }], at: quote/main/agree }

- name: a correction jumps back over a readonly tool, which runs again
  steps:
    - activate: { skill: quote, values: { sum: 500 } }
    - message: "yes"
    - set: { agreed: true }
      expect: { waiting: listen }
    - set: { sum: 900 }
      expect:
        visited: [ask_sum, rate, agree]
        called: [{ rate: { sum: 900 } }]
        said: [utter_agree]
        memory: { quote.agreed: null }
    - set: { agreed: true }
      expect: { refused: not_asked }

- name: an optional parameter is an answer too, and clearing it is a correction
  steps:
    - activate: { skill: quote, values: { sum: 500, code: SPRING } }
    - set: { code: null }
      expect: { visited: [rate, agree], called: [{ rate: { sum: 500 } }] }

- name: a readonly tool whose outcome is unknown does not fix its arguments
  tools: { rate: [{ throws: down }, {}] }
  steps:
    - activate: { skill: quote, values: { sum: 500 } }
      expect: { waiting: failed }
    - set: { sum: 900 }
      expect: { called: [{ rate: { sum: 900 } }], at: quote/main/agree }

- name: giving an answer again is no correction
  steps:
    - activate: { skill: quote, values: { sum: 500 } }
    - message: "yes"
    - set: { sum: "500", agreed: true }
      expect: { visited: [wait], called: [] }

- name: only a message ends a listen step, and nothing is taken after a hangup
  steps:
    - activate: { skill: quote, values: { sum: 500 } }
    - set: { agreed: true }
      by: app
    - advance: true
      by: app
      expect: { refused: not_available }
    - message: Thanks
      expect: { waiting: ended, at: null }
    - activate: quote
      by: app
      expect: { refused: not_available }

- name: a call is checked for its order, then its gate, then its arguments
  steps:
    - activate: { skill: send, values: { amount: 5 } }
    - enter: later
    - call: { tool: send, args: { amount: five } }
      expect: { refused: out_of_order }
    - call: { tool: send, args: { amount: five } }
      by: app
      expect: { refused: gate_closed }
    - set: { open: true }
      by: app
    - call: { tool: send, args: { amount: five } }
      by: app
      expect: { refused: invalid_value }

- name: the user must hear what will run
  steps:
    - activate: send
    - set: { open: true }
      by: app
    - call: { tool: send, args: { amount: 5 } }
      expect: { refused: invalid_value }
    - set: { amount: 5 }
    - call: { tool: send, args: { amount: 50 } }
      expect: { refused: invalid_value }
    - call: { tool: send, args: { amount: 5 } }
      expect: { texts: [Send 5?], called: [], waiting: confirm }

- name: a tool's own words come first, then on_success, then the triggers
  tools: { send: { says: [On its way.], sets: { receipt: R1 } } }
  steps:
    - activate: { skill: send, values: { amount: 5, open: true } }
      by: app
    - call: { tool: send, args: { amount: 5 } }
    - confirm: true
      by: app
      expect: { texts: [On its way., Sent., Receipt R1.] }

- name: a tool that reports an error keeps its writes and its words
  tools: { send: { says: [Held.], sets: { receipt: R1 }, returns: { error: limit } } }
  steps:
    - activate: { skill: send, values: { amount: 5, open: true } }
      by: app
    - call: { tool: send, args: { amount: 5 } }
    - confirm: true
      by: app
      expect: { texts: [Held., Not sent., Receipt R1.], memory: { send.receipt: R1 } }

- name: a question without a response is left to the model, and needs a reply all the same
  steps:
    - activate: send
    - call: close
      expect: { said: [], waiting: confirm }
    - confirm: true
      expect: { refused: not_asked }
    - message: "yes"
    - call: close
    - confirm: true
      expect: { refused: not_asked }
    - message: "yes"
    - confirm: true
      expect: { called: [close] }
    - confirm: true
      expect: { refused: not_available }

- name: a refused command leaves the question open and answered
  steps:
    - activate: send
    - call: close
    - message: "yes"
    - set: { amount: many }
      expect: { refused: invalid_value }
    - retry: true
      expect: { refused: not_available }
    - confirm: true
      expect: { called: [close] }

- name: a step asks anew after the model's own call has taken its turn
  steps:
    - activate: { skill: send, values: { amount: 5, open: true } }
      by: app
    - enter: later
    - advance: true
      expect: { said: [utter_sure] }
    - message: "yes"
    - call: close
    - message: "no"
    - confirm: false
      expect: { said: [utter_sure], called: [], waiting: confirm }
    - confirm: true
      expect: { refused: not_asked }

- name: the text shows a value, that it is unset, or that a pii value is set
  memory: { project.phone: "555 0100" }
  steps:
    - activate: send
      expect: { shows: ["Send [not set], and text the receipt to [set]."], hides: ["555"] }
    - set: { amount: 5 }
      expect: { shows: ["Send 5,"] }

- name: a block's description admits a block, and the app enters any that is not running
  steps:
    - activate: tour
    - enter: leave
      expect: { refused: not_available }
    - enter: main
      by: app
      expect: { refused: not_available }
    - enter: map
      expect: { at: tour/map/show }
    - advance: true
      expect: { at: tour/main/ask_room }

- name: a tool step stops counting when a loop cuts it from the trail
  steps:
    - activate: { skill: tour, values: { room: attic } }
    - advance: true
    - set: { room: cellar }
      expect: { refused: too_late }
    - message: Once more
    - set: { again: true }
      expect: { at: tour/main/hold }
    - set: { room: cellar }
      expect: { visited: [ask_room, hold], called: [] }

- name: a link to a block that is running fails, and cancels the skill
  steps:
    - activate: tour
    - enter: restart
      by: app
      expect: { visited: [back], at: null }

- name: a link to a paused skill cancels that task and starts afresh
  steps:
    - activate: { skill: quote, values: { sum: 500 } }
    - activate: tour
      expect: { paused: [quote] }
    - enter: leave
      by: app
      expect: { at: quote/main/ask_sum, paused: [], memory: { quote.sum: null } }

- name: an unavailable skill starts for nobody, and one that is not invokable only for the app
  steps:
    - activate: closed
      by: app
      expect: { refused: not_available }
    - activate: inside
      expect: { refused: not_available }
    - activate: inside
      by: app
      expect: { at: inside }
