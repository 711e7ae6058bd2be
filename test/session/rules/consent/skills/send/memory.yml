schema:
  public:
    amount: { type: int, llm_settable: true }
    agreed: { type: bool }
    open: { type: bool, initial_value: true }
    sent: { type: bool }
