- name: the payee is screened and the transfer confirmed
  skill: transfer
  tool: send_money
  after: [screen_payee, utter_confirm_transfer]
  only_if: session.transfer.cleared == True

- name: only a customer who has signed in sends money
  skill: transfer
  tool: send_money
  only_if: session.project.customer_id
