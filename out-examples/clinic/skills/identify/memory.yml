schema:
  private:
    name:
      type: text
      description: The patient's full name.
    birth_date:
      type: text
      description: As YYYY-MM-DD.
      pii: true
