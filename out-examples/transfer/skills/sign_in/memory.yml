schema:
  private:
    code: { type: text, pii: true }
