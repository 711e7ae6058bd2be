schema:
  public:
    item: { type: text }
    gift: { type: bool }
    checked: { type: bool, llm_settable: true }
    note: { type: text }
    code: { type: text }
