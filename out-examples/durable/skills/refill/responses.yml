responses:
  utter_ask_medicine:
    - Which medicine do you need?
  utter_ask_consent:
    - Shall I order {medicine} for you?
  utter_ordered:
    - Your {medicine} is on its way, as order {order_number}.
