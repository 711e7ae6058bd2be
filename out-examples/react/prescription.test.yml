- name: a medicine on the record is ordered once the patient agrees
  tools: { check_record: { sets: { on_record: true } } }
  steps:
    - activate: { skill: prescription, values: { medicine: salbutamol } }
      expect: { called: [check_record], said: [utter_ask_side_effects] }
    - message: No, none.
    - set: { side_effects: false }
      expect: { waiting: confirm }
    - message: Yes, please.
    - confirm: true
      expect: { called: [{ order_medicine: { medicine: salbutamol } }], at: null }

- name: new side effects lead to a doctor
  tools: { check_record: { sets: { on_record: true } } }
  steps:
    - activate: { skill: prescription, values: { medicine: salbutamol } }
    - message: I have been dizzy.
    - set: { side_effects: true }
      expect: { called: [], said: [utter_see_doctor], at: null }
