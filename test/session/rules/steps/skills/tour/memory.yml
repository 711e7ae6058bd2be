schema:
  public: { room: { type: text }, again: { type: bool } }
