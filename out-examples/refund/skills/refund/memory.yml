schema:
  public:
    order_id: { type: text }
    total: { type: float, description: What the order cost. }
    reason: { type: categorical, enum_values: [faulty, unwanted] }
    fault: { type: text, llm_settable: true, description: What is wrong with the item. }
    agreed: { type: bool }
