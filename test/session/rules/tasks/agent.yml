orchestrator:
  preconditions:
    known: { satisfied_when: session.project.signed_in, resolve_with: sign_in }
