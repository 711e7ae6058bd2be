agent:
  persona: You are the assistant of a small bank. You are brief and exact.
rules:
  - Never guess an amount or a payee.
orchestrator:
  preconditions:
    signed_in:
      satisfied_when: session.project.customer_id
      resolve_with: sign_in
