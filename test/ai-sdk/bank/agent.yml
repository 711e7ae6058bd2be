agent:
  persona: You are a bank's assistant.
rules:
  - Be brief.
