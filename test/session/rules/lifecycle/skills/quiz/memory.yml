schema:
  public:
    guess: { type: int }
