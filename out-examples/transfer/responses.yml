responses:
  utter_ask_code: [Please read me the code that we have just sent you.]
  utter_wrong_code: [That code is not right.]
  utter_ask_payee: [Whom would you like to pay?]
  utter_ask_amount: [How many euros?]
  utter_scam_warning: [We will never ask you to move money to keep it safe. A transfer cannot be undone.]
  utter_confirm_transfer: ["Send {amount} euros to {payee}?"]
  utter_not_sent: [I have sent nothing.]
  utter_sent: ["Sent. Your reference is {reference}."]
