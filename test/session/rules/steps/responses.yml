responses:
  utter_agree: [Do you agree?]
  utter_sure: ['Send {session.send.amount}?']
  utter_sent: [Sent.]
  utter_not_sent: [Not sent.]
  utter_receipt: ['Receipt {session.send.receipt}.']
