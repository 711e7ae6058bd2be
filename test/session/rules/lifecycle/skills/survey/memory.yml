schema:
  public:
    score: { type: int }
