schema:
  public:
    ref: { type: text }
    found: { type: bool }
