- name: nothing is ordered without the record and the question about side effects
  skill: prescription
  tool: order_medicine
  after: [check_record, utter_ask_side_effects, utter_confirm_order]
  only_if: session.prescription.on_record == True and session.prescription.side_effects == False
  at_most_once: true
