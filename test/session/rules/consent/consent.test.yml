- name: a second enter asks again for the consent in a block that it calls
  steps:
    - activate: { skill: send, values: { amount: 5 } }
    - enter: main
    - message: "yes"
    - set: { agreed: true }
      expect: { called: [pay] }
    - set: { amount: 5000 }
    - enter: main
      expect: { called: [], texts: [Send 5000?] }

- name: a yes is not to a value that the question did not read out
  tools: { convert: { sets: { amount: 6000 } } }
  steps:
    - activate: { skill: send, values: { amount: 5 } }
    - enter: main
    - message: "yes"
    - set: { amount: 5000, agreed: true }
      expect: { called: [], texts: [Send 5000?], memory: { send.agreed: null } }
    - message: "yes"
    - call: convert
      expect: { texts: [Send 6000?] }
    - set: { agreed: true }
      expect: { refused: not_asked }

- name: a project's consent cannot be given beforehand in another skill
  steps:
    - activate: { skill: send, values: { terms: true } }
      expect: { refused: not_asked }

- name: a command that has run a tool is not refused for what follows it
  memory: { project.interrupted_task_name: taken }
  steps:
    - activate: send
    - activate: sign
    - set: { terms: true }
      by: app
      expect: { called: [sign], at: builtin_continue_interrupted }

- name: a gated step can follow itself
  tools: { poll: [{}, {}, { sets: { sent: true } }] }
  steps:
    - activate: send
    - enter: track
      expect: { called: [poll, poll, poll], at: send }

- name: the validator of a project entry runs in every skill
  tools: { run_after_setting_iban: { returns: { error: not an IBAN } } }
  steps:
    - activate: { skill: sign, values: { iban: junk } }
      expect: { refused: invalid_value }

- name: changing what a yes was given to is a correction
  steps:
    - activate: { skill: send, values: { amount: 5 } }
    - enter: slow
    - message: "yes"
    - set: { agreed: true }
    - set: { amount: 5000 }
      expect: { at: send/slow/ask, texts: [Send 5000?], memory: { send.agreed: null } }
