schema:
  public:
    agreed: { type: bool, llm_settable: true }
