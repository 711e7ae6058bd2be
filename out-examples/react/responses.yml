responses:
  utter_ask_medicine: [Which medicine do you need?]
  utter_ask_side_effects: ["Have you had any new side effects from {medicine}?"]
  utter_confirm_order: ["Shall I send {medicine} to your pharmacy?"]
  utter_ordered: [It will be ready in two days.]
  utter_see_doctor: [Please speak to a doctor first. I have ordered nothing.]
