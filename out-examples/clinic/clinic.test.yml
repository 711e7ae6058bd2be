- name: a refill is sent only after the patient is identified, screened and has agreed
  tools:
    find_patient: { sets: { patient_id: p-1, phone: 555-0100 } }
    check_refills: { sets: { has_refills: true } }
    send_refill: { sets: { handled: true } }
  steps:
    - expect: { said: [utter_greet] }
    - activate: { skill: refill, values: { medication: lisinopril } }
      expect: { at: identify/main/ask_name }
    - set: { name: Ada Example, birth_date: "1984-03-09" }
      expect: { called: [find_patient], at: refill }
    - enter: request
      expect: { called: [check_refills], said: [utter_ask_side_effects] }
    - set: { side_effects: false }
      expect: { refused: not_asked }
    - call: { tool: send_refill, args: { medication: lisinopril, pharmacy: harbour } }
      expect: { refused: out_of_order }
    - message: No, none. Harbour, please.
    - set: { side_effects: false, pharmacy: harbour }
      expect: { waiting: confirm, called: [] }
    - message: Yes
    - confirm: true
      expect: { called: [send_refill], said: [utter_refill_sent], waiting: idle }

- name: new side effects go to a nurse
  memory: { project.patient_id: p-1, project.phone: 555-0100 }
  tools:
    check_refills: { sets: { has_refills: true } }
    page_nurse: { sets: { handled: true } }
  steps:
    - activate: { skill: refill, values: { medication: lisinopril } }
    - enter: request
    - set: { side_effects: true }
      by: app
      expect: { called: [page_nurse], said: [utter_nurse_calls], waiting: idle }

- name: without refills, the patient is offered a visit
  memory: { project.patient_id: p-1 }
  tools:
    check_refills: { sets: { has_refills: false } }
    book_slot: { sets: { booked: true } }
  steps:
    - activate: refill
    - enter: request
    - set: { medication: sertraline }
      expect: { said: [utter_no_refills], shows: [Offer a visit] }
    - activate: { skill: appointment, values: { slot: Monday 09:30 } }
    - call: { tool: book_slot, args: { slot: Monday 15:00 } }
      expect: { refused: invalid_value }
    - call: { tool: book_slot, args: { slot: Monday 09:30 } }
      expect: { said: [utter_confirm_booking] }
    - message: Yes, please.
    - confirm: true
      expect: { said: [utter_booked], at: refill }

- name: an unknown patient gets no further
  steps:
    - activate: refill
    - set: { name: Nobody, birth_date: "2000-01-01" }
      expect: { said: [utter_not_found], waiting: idle }
