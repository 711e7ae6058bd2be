schema:
  public:
    name: { type: text }
