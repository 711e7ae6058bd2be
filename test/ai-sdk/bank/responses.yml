responses:
  utter_ask_payee: [Whom do you want to pay?]
  utter_ask_amount: [How much?]
  utter_ask_terms:
    - text: Do you accept the terms?
      buttons:
        - { title: I accept, payload: "set:session.transfer.terms=true" }
        - { title: Read them out, payload: What are the terms? }
  utter_confirm:
    - { text: "Send {amount} to {payee}?", metadata: { rephrase: true } }
  utter_sent:
    - { text: "Sent. We have texted {session.project.phone}.", metadata: { rephrase: true } }
  utter_hours:
    - { text: We open at 9., metadata: { rephrase: true } }
  utter_risk: [Investments can lose value.]
