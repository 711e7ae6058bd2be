schema:
  public:
    name: { type: text }
    tries: { type: int, initial_value: 3, llm_settable: true }
