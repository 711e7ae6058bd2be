schema:
  public:
    count: { type: int, llm_settable: true }
    rate: { type: float, llm_settable: true }
    flag: { type: bool, llm_settable: true }
    word: { type: text, llm_settable: true }
    items: { type: list, llm_settable: true }
    loose: { type: any, llm_settable: true }
    case: { type: categorical, enum_values: [ab, AB, cd], llm_settable: true }
    sides: { type: list, enum_values: [rice, salad], initial_value: [rice], llm_settable: true }
