- name: starting resets memory, writes the values, then speaks, then fires triggers, then enters
  steps:
    - activate: { skill: form, values: { tries: 1, alert: true } }
      expect: { said: [utter_welcome, utter_alert, utter_ask_name], memory: { form.tries: 1 } }
    - set: { name: Ada }
      expect: { at: null, memory: { form.name: Ada } }
    - activate: form
      expect: { memory: { form.name: null, form.tries: 3 } }

- name: a trigger is checked when its skill becomes active again, and not before
  steps:
    - activate: form
    - activate: judged
    - set: { alert: true }
      expect: { said: [] }
    - activate: form
      expect: { said: [utter_alert, utter_ask_name], paused: [judged] }

- name: values that answer the open question of a paused task are not asked for again
  steps:
    - activate: form
    - activate: judged
    - activate: { skill: form, values: { name: Ada } }
      expect: { said: [utter_thanks], at: null, paused: [judged] }

- name: activating a skill of the active task only writes
  steps:
    - activate: desk
    - activate: form
    - activate: { skill: desk, values: { served: true } }
      expect: { at: form/main/ask, said: [], memory: { desk.served: true } }
    - set: { name: Ada }
      expect: { at: null }

- name: a reference admits a hidden skill, and cancelling that lets the referrer go on
  steps:
    - activate: desk
    - activate: sign_in
      expect: { at: sign_in/main/ask, paused: [] }
    - cancel: true
      expect: { at: desk }

- name: cancelling goes down through calls, and stops at a reference
  steps:
    - activate: desk
    - activate: caller
    - cancel: true
      expect: { at: desk, said: [] }

- name: a paused task is cancelled whole, by any skill that it holds
  steps:
    - activate: caller
    - activate: judged
      expect: { paused: [form] }
    - cancel: caller
      expect: { paused: [], at: judged }
    - cancel: caller
      expect: { refused: not_available }

- name: a disabled skill starts for nobody
  steps:
    - activate: retired
      by: app
      expect: { refused: not_available }
    - activate: { skill: caller, block: "off" }
      expect: { at: null, said: [] }

- name: a call to a skill whose gate is closed fails the block
  memory: { project.open: false }
  steps:
    - activate: { skill: caller, block: closed }
      expect: { at: null, said: [] }

- name: a call to a skill that this task is running fails the block
  steps:
    - activate: desk
    - activate: { skill: caller, block: up }
      expect: { at: desk, visited: [sub] }

- name: a call to a paused skill cancels that task and starts afresh
  steps:
    - activate: { skill: form, values: { tries: 1 } }
    - activate: caller
      expect: { at: form/main/ask, paused: [], memory: { form.tries: 3 } }

- name: a link takes the place of its block or skill, so the first caller gets the return
  steps:
    - activate: outer
      expect: { said: [utter_second, utter_welcome, utter_ask_name] }
    - set: { name: Ada }
      expect: { said: [utter_thanks, utter_back], at: null }

- name: nothing of a skill runs before its precondition is met
  tools: { check_pin: { sets: { project.signed_in: true } } }
  steps:
    - activate: { skill: vault, values: { box: 7 } }
      expect: { at: sign_in/main/ask, said: [], called: [] }
    - activate: { skill: vault, values: { note: urgent } }
      expect: { at: sign_in/main/ask }
    - set: { pin: "1" }
      expect:
        called: [check_pin, run_after_setting_box]
        said: [utter_vault]
        memory: { vault.box: 7, vault.note: urgent }

- name: bad values are refused before a resolver runs
  steps:
    - activate: { skill: vault, values: { box: many } }
      expect: { refused: invalid_value, at: null }

- name: values that fail their validator after the resolver are asked for instead
  tools:
    check_pin: { sets: { project.signed_in: true } }
    run_after_setting_box: { returns: { error: no such box } }
  steps:
    - activate: { skill: vault, values: { box: 7 } }
    - set: { pin: "1" }
      expect: { at: vault/main/ask, memory: { vault.box: null } }

- name: a gate that closed while the resolver ran keeps the skill from starting
  tools: { check_pin: { sets: { project.signed_in: true, project.open: false } } }
  steps:
    - activate: vault
    - set: { pin: "1" }
      expect: { at: null, said: [] }

- name: cancelling the resolver cancels the skill
  steps:
    - activate: vault
    - cancel: true
      expect: { at: null, paused: [] }

- name: a skill with criteria waits for complete
  steps:
    - activate: judged
      expect: { shows: [The user is content.] }
    - complete: true
      expect: { refused: gate_closed }
    - set: { served: true }
      expect: { at: judged }
    - complete: true
      expect: { at: null }

- name: a condition that held from the start does not complete the skill
  steps:
    - activate: early
      expect: { at: early, waiting: prose }
    - complete: true
      expect: { at: null }

- name: a skill does not complete itself while a block runs or a confirmation is open
  steps:
    - activate: guided
    - enter: intro
    - set: { served: true }
      expect: { at: guided/intro/talk }
    - call: ring
      expect: { waiting: confirm }
    - advance: true
      expect: { at: null, called: [] }

- name: a block fails when no branch matches
  steps:
    - activate: { skill: spin, block: unmatched }
      expect: { at: null, said: [] }

- name: a block fails when set_memory breaks a rule, and writes none of it
  memory: { project.member: m1 }
  steps:
    - activate: { skill: spin, block: overwrite }
      expect: { at: null, said: [], memory: { project.member: m1, spin.stop: null } }

- name: a block that spins fails, and the session lives on
  steps:
    - activate: spin
      expect: { at: null }
    - activate: form
      expect: { at: form/main/ask }
