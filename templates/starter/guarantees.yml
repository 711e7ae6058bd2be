# `skillc verify` proves this for every conversation, whatever the model does.
# To see it fail, give the step `explain_payout` the line `next: consent`.
- name: no account is closed without the warning and a yes
  skill: close_account
  tool: close_account
  after: [get_balance, utter_cannot_be_undone]
  only_if: session.close_account.agreed == True
  at_most_once: true
