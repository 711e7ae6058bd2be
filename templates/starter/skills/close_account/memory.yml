schema:
  public:
    balance: { type: float, description: In euros. }
    agreed: { type: bool, description: The customer wants the account closed. }
