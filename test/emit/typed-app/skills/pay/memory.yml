schema:
  public:
    amount: { type: float }
    method: { type: categorical, enum_values: [card, cash] }
  private:
    receipt: { type: text }
