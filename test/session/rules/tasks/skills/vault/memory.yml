schema:
  public:
    box: { type: int }
    note: { type: text, llm_settable: true }
