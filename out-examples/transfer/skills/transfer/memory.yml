schema:
  public:
    payee: { type: text }
    amount: { type: float, description: In euros. }
    cleared: { type: bool, description: The payee is on no sanctions list. }
    reference: { type: text }
