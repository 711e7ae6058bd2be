responses:
  utter_payout: ["Your balance of {balance} euros will go to your current account."]
  utter_cannot_be_undone: [A closed account cannot be reopened.]
  utter_ask_consent: [Shall I close it?]
  utter_closed: [Your account is closed.]
