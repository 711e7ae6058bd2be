schema:
  public:
    pin: { type: text }
