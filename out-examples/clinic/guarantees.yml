- name: a refill is checked, and confirmed by a known patient
  skill: refill
  tool: send_refill
  after: [check_refills, utter_confirm_refill]
  only_if: session.project.patient_id and session.refill.has_refills and session.refill.side_effects == False
  at_most_once: true

- name: a visit is booked for a known patient, who has confirmed it
  skill: appointment
  tool: book_slot
  after: [utter_confirm_booking]
  only_if: session.project.patient_id and session.appointment.slot
