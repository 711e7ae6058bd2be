responses:
  utter_ask_order: [What is the order number?]
  utter_ask_reason: ["Is the item faulty, or do you no longer want it?"]
  utter_return_fee: [A return fee of 4 euros applies to items that are not faulty.]
  utter_ask_consent: ["Shall I refund order {order_id}, which cost {total} euros?"]
  utter_refunded: [Done. The money will be with you in three days.]
