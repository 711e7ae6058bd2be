schema:
  public:
    served: { type: bool, llm_settable: true }
