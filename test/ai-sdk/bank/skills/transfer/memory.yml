schema:
  public:
    payee: { type: text, description: Who gets the money. }
    amount: { type: int }
    terms: { type: bool }
