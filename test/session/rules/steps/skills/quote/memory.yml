schema:
  public: { sum: { type: int }, code: { type: text, llm_settable: true }, agreed: { type: bool } }
