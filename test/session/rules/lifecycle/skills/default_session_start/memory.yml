schema:
  public:
    language: { type: text }
