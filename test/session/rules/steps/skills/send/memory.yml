schema:
  public: { amount: { type: int, llm_settable: true }, open: { type: bool }, receipt: { type: text } }
