schema:
  public:
    stop: { type: bool }
