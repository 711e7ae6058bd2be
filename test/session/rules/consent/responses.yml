responses:
  utter_ask: ["Send {amount}?"]
