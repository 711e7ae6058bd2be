responses:
  utter_greet:
    - text: Hello, this is Alder Lane Clinic. I can refill a prescription or book an appointment.
  utter_ask_name:
    - text: What is your full name?
      metadata: { rephrase: true }
  utter_ask_birth_date:
    - text: And your date of birth?
  utter_not_found:
    - text: I cannot find that name with that date of birth. Please call the front desk.
  utter_ask_medication:
    - text: Which medication do you need?
  utter_no_refills:
    - text: There is no refill of {medication} left on your record, so a doctor has to see you first.
  utter_ask_side_effects:
    - text: Have you had any new side effects from {medication}?
      buttons:
        - { title: "Yes", payload: "set:session.refill.side_effects=true" }
        - { title: "No", payload: "set:session.refill.side_effects=false" }
  utter_nurse_calls:
    - text: Then a nurse must speak to you first, and will call {session.project.phone} today.
  utter_ask_pharmacy:
    - text: Where will you pick it up?
      buttons:
        - { title: Harbour, payload: "set:session.refill.pharmacy=harbour" }
        - { title: Station, payload: "set:session.refill.pharmacy=station" }
  utter_confirm_refill:
    - text: Shall I send a refill of {medication} to the {pharmacy} pharmacy?
  utter_refill_not_sent:
    - text: I have not sent it.
  utter_refill_sent:
    - text: It is on its way. The pharmacy will text {session.project.phone} when it is ready.
  utter_refill_failed:
    - text: I could not reach the pharmacy. Shall I try again?
  utter_confirm_booking:
    - text: Shall I book {slot} for you?
  utter_booked:
    - text: You are booked for {slot}. Please cancel a day ahead if you cannot come.
