schema:
  public:
    locked: { type: bool }
    told: { type: bool, llm_settable: true }
    quick: { type: bool, llm_settable: true }
