schema:
  public:
    found: { type: bool }
    code: { type: text, llm_settable: true }
    note: { type: text, llm_settable: true }
    size: { type: text }
